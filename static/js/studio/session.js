// The run of tasks that both screens share. The screen never waits for the server: the next task is already here,
// and drafts and submissions are kept in the tab until they have been taken.

import { byId } from "./dom.js";
import { call, Refusal, Unreachable } from "./server.js";

const { duty, work: workUrl } = byId("studio").dataset;
const storageKey = `studio:${document.body.dataset.person}:${workUrl}:${duty}`;
const TYPING_PAUSE = 400;
const RETRY = 3000;
const POLL = 10_000;
// A longer stillness, in seconds, is taken for time away from the desk.
const LONGEST_THOUGHT = 120;

// `last` is the last submission, so that an undo can show it at once.
const kept = { outbox: [], drafts: {}, last: null, ...JSON.parse(sessionStorage.getItem(storageKey)) };
let screen, tasks = [], queue = "open", needsRefill = true, isBusy = false, timer, stirred = performance.now();

const keep = () => sessionStorage.setItem(storageKey, JSON.stringify(kept));
const taskUrl = (id, action) => `/api/tasks/${id}/${action}/`;
const sendable = ({ revision, work, seconds }) => ({ revision, work, seconds });

export function refuse(message) {
  Object.assign(byId("refusal"), { textContent: message, hidden: !message });
  if (message) byId("refusal").scrollIntoView({ block: "nearest" });
}

function stir() {
  const now = performance.now();
  if (tasks[0]) tasks[0].seconds += Math.min((now - stirred) / 1000, LONGEST_THOUGHT);
  stirred = now;
}

export const restartClock = () => (stirred = performance.now());

function show() {
  const [task] = tasks;
  byId("task").hidden = !task;
  byId("idle").hidden = Boolean(task);
  byId("lapsed").hidden = true;
  for (const part of byId("idle").children) part.hidden = part.dataset.queue !== queue;
  if (!task) return;
  const draft = kept.drafts[task.id];
  // Once it has been sent, the server's may be newer, from another tab.
  if (draft?.isUnsent && draft.revision === task.revision) Object.assign(task, { work: draft.work, seconds: draft.seconds });
  restartClock();
  screen.show(task, draft?.notes);
  if (task.work) changed();
}

// `notes` is whatever else the screen needs to look the same after a reload.
export function changed() {
  const [task] = tasks;
  if (!task) return;
  task.work = screen.work();
  kept.drafts[task.id] = { ...sendable(task), notes: screen.notes?.(), isUnsent: true };
  keep();
  later(TYPING_PAUSE);
}

export function submit(work) {
  if (!tasks.length) return;
  stir();
  const task = { ...tasks.shift(), work };
  kept.outbox.push({ action: "submit", task });
  if (task.kind !== "practice") kept.last = task;
  delete kept.drafts[task.id];
  keep();
  refuse("");
  moveOn();
}

function moveOn() {
  needsRefill = true;
  queue = "open";
  show();
  scrollTo(0, 0);
  pump();
}

function bringBack(task) {
  tasks = [task, ...tasks.filter(({ id }) => id !== task.id)];
  show();
}

// The screen changes at once, or the next keys would land on the wrong task.
function undo() {
  const task = { ...kept.last, revision: kept.last.revision + 1 };
  kept.outbox.push({ action: "undo", task });
  kept.last = false;
  keep();
  refuse("");
  // From another tab or another day, only its id is known.
  if (task.work) bringBack(task);
  else (tasks = []), (queue = "open"), show();
  pump();
}

async function send({ action, task }) {
  try {
    const answer = await call(taskUrl(task.id, action), action === "submit" ? sendable(task) : {});
    if (answer.is_late) refuse("Your last claim was no longer held for you, so your answer is kept but not counted.");
    if (answer.feedback) screen.feedback(task, answer.feedback);
    if (action === "undo" && answer.revision !== task.revision) bringBack(answer);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (action === "submit" && error.status === 400) bringBack(task);
    else if (tasks[0]?.id === task.id) tasks.shift(), show();
    refuse(error.status === 404 ? "Your last task is no longer in the project, or no longer yours." : error.message);
  }
  kept.outbox.shift();
  needsRefill = true;
  keep();
}

async function saveDraft(id, draft) {
  let answer;
  try {
    answer = await call(taskUrl(id, "draft"), sendable(draft));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  draft.isUnsent = false;
  keep();
  if (!answer || tasks[0]?.id !== Number(id)) return;
  if (answer.is_held) byId("lapsed").hidden = true;
  else needsRefill = true;
  screen.hints?.(answer.hints);
}

async function refill() {
  needsRefill = false;
  const have = Object.fromEntries(tasks.map(({ id, revision }) => [id, revision]));
  const answer = await call(`${workUrl}next/`, { duty, have }).catch((error) => {
    needsRefill = error instanceof Unreachable;
    throw error;
  });
  // Something was submitted or undone meanwhile, and this answer knows nothing of it.
  if (kept.outbox.length) return;
  const [current] = tasks;
  const isHeld = ({ id, revision }) => answer.held[id] === revision;
  const isLapsed = (task) => task === current && task.work && !(task.id in answer.held);
  tasks = [...tasks.filter((task) => isHeld(task) || isLapsed(task)), ...answer.tasks];
  queue = answer.queue;
  if (kept.last !== false && kept.last?.id !== answer.last) kept.last = answer.last && { id: answer.last };
  if (current && answer.held[current.id] > current.revision) refuse("That task was reworded, or changed in another tab.");
  if (!current || tasks[0] !== current) show();
  else if (isLapsed(current)) byId("lapsed").hidden = false;
}

function nextStep() {
  const unsent = Object.entries(kept.drafts).find(([, draft]) => draft.isUnsent);
  if (kept.outbox.length) return send(kept.outbox[0]);
  if (unsent) return saveDraft(...unsent);
  if (needsRefill) return refill();
}

function later(delay) {
  clearTimeout(timer);
  timer = setTimeout(pump, delay);
  showState();
}

function showState() {
  const isUnsent = kept.outbox.length || Object.values(kept.drafts).some((draft) => draft.isUnsent);
  byId("saving").textContent = isUnsent ? "Saving…" : "All saved";
  byId("undo").disabled = !kept.last;
}

// One request at a time, so that they arrive in the order in which things were done.
async function pump() {
  showState();
  if (isBusy) return;
  isBusy = true;
  try {
    for (let step; (step = nextStep()); ) await step;
  } catch (error) {
    if (error instanceof Refusal) refuse(error.message);
    else if (error instanceof Unreachable) later(RETRY);
    else throw error;
  } finally {
    isBusy = false;
    showState();
  }
}

export function start(ownScreen) {
  screen = ownScreen;
  for (const type of ["keydown", "pointerdown", "scroll"]) addEventListener(type, stir, true);
  addEventListener("online", pump);
  setInterval(() => !tasks.length && !document.hidden && ((needsRefill = true), pump()), POLL);
  byId("undo").onclick = undo;
  byId("move-on").onclick = () => (tasks.shift(), moveOn());
  addEventListener("beforeunload", (event) => {
    if (kept.outbox.length && byId("signed-out").hidden) event.preventDefault();
  });
  // What has not been begun goes back to the queue at once, not when its lease runs out.
  addEventListener("pagehide", () => {
    for (const { id, work } of tasks) if (!work) call(taskUrl(id, "release"), {}, { keepalive: true }).catch(() => {});
  });
  pump();
}
