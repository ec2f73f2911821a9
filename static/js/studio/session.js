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

const kept = { outbox: [], drafts: {}, ...JSON.parse(sessionStorage.getItem(storageKey)) };
const due = { refill: true, undo: null };
let screen, tasks = [], queue = "open", last = null, isBusy = false, timer, stirred = performance.now();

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
  if (draft?.revision === task.revision) Object.assign(task, { work: draft.work, seconds: draft.seconds });
  restartClock();
  screen.show(task, draft?.notes);
  if (task.work) changed();
}

// `notes` is whatever else the screen needs to look the same after a reload.
export function changed() {
  const [task] = tasks;
  task.work = screen.work();
  kept.drafts[task.id] = { ...sendable(task), notes: screen.notes?.(), isUnsent: true };
  keep();
  later(TYPING_PAUSE);
}

export function submit(work) {
  stir();
  const task = tasks.shift();
  kept.outbox.push({ ...task, work });
  delete kept.drafts[task.id];
  keep();
  if (task.kind !== "practice") last = task.id;
  refuse("");
  moveOn();
}

function moveOn() {
  due.refill = true;
  queue = "open";
  show();
  scrollTo(0, 0);
  pump();
}

function bringBack(task) {
  tasks = [task, ...tasks.filter(({ id }) => id !== task.id)];
  show();
}

async function send(task) {
  try {
    const { is_late, feedback } = await call(taskUrl(task.id, "submit"), sendable(task));
    if (is_late) refuse("Your last task had passed to someone else, so your answer is kept but not counted.");
    if (feedback) screen.feedback(task, feedback);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.status === 400) bringBack(task);
    refuse(error.status === 404 ? "Your last task is no longer in the project, or no longer yours." : error.message);
  }
  kept.outbox.shift();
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
  byId("lapsed").hidden = answer.is_held;
  screen.hints?.(answer.hints);
}

async function undo() {
  const task = await call(taskUrl(due.undo, "undo"), {}).catch((error) => {
    if (error instanceof Refusal) due.undo = null;
    throw error;
  });
  due.undo = null;
  bringBack(task);
}

async function refill() {
  due.refill = false;
  const asked = tasks.map(({ id }) => id);
  const answer = await call(`${workUrl}next/`, { duty, have: asked }).catch((error) => {
    due.refill = error instanceof Unreachable;
    throw error;
  });
  // Whatever was submitted meanwhile is still held, as far as this answer knows.
  const known = [...tasks, ...kept.outbox].map(({ id }) => id);
  const [current] = tasks;
  const isHeld = ({ id }) => answer.held.includes(id);
  tasks = tasks.filter((task) => isHeld(task) || (task === current && task.work));
  tasks.push(...answer.tasks.filter(({ id }) => !known.includes(id)));
  queue = answer.queue;
  if (last === null && !kept.outbox.length) last = answer.last;
  if (!current || tasks[0] !== current) show();
  else if (!isHeld(current)) byId("lapsed").hidden = false;
}

function nextStep() {
  const unsent = Object.entries(kept.drafts).find(([, draft]) => draft.isUnsent);
  if (kept.outbox.length) return send(kept.outbox[0]);
  if (due.undo) return undo();
  if (unsent) return saveDraft(...unsent);
  if (due.refill) return refill();
}

function later(delay) {
  clearTimeout(timer);
  timer = setTimeout(pump, delay);
  showState();
}

function showState() {
  const isUnsent = kept.outbox.length || Object.values(kept.drafts).some((draft) => draft.isUnsent);
  byId("saving").textContent = isUnsent ? "Saving…" : "All saved";
  byId("undo").disabled = !last;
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
  setInterval(() => !tasks.length && !document.hidden && ((due.refill = true), pump()), POLL);
  byId("undo").onclick = () => {
    [due.undo, last] = [last, undefined];
    refuse("");
    pump();
  };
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
