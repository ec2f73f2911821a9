// The labeller's answer: ticked sentences become groups, and the groups are submitted.

import { button, byId, make } from "./dom.js";
import * as pages from "./pages.js";
import { changed, restartClock, start, submit } from "./session.js";

const UNSETTLED = "NOT ENOUGH INFO";
const NAMES = { SUPPORTS: "Supports", REFUTES: "Refutes", [UNSETTLED]: "Not enough info" };
const KINDS = {
  practice: (task) => `Practice ${task.practice}. It does not go into the data set, and you will see the answer.`,
  super: () => "Super-annotation: take your time, and find every group of evidence that there is.",
};

let work;

const same = (a) => (b) => String(a) === String(b);
const holds = (places, others) => others.every((place) => places.some(same(place)));
const advise = (words, isWarning = true) => Object.assign(byId("advice"), { textContent: words, className: isWarning ? "help warning" : "help" });

function usualAdvice() {
  if (work.ticked.length) return `${work.ticked.length} ticked. Add any that ${work.ticked.length > 1 ? "they need" : "it needs"}, then press Supports or Refutes.`;
  return work.groups.length || work.verdict || work.flag ? "" : "Tick the sentences that settle the claim.";
}

function chip(tone, name, detail, remove, key) {
  const cross = button({ class: "link", "aria-label": `Remove: ${name} ${detail}`, "data-key": key, onclick: () => (remove(), update()) }, "×");
  return make("li", { class: tone }, make("strong", {}, name), make("span", {}, detail), cross);
}

function describe(places) {
  const quotes = places.map((place) => pages.quotes.get(String(place)) ?? { title: "A page", text: "" });
  return quotes.map(({ title, text }) => `${title}: “${text.length > 34 ? `${text.slice(0, 32).trim()}…` : text}”`).join(" + ");
}

function draw() {
  const focused = document.activeElement;
  pages.draw();
  byId("groups").replaceChildren(
    ...work.groups.map(({ label, sentences }, n) =>
      chip(label.toLowerCase(), NAMES[label], describe(sentences), () => work.groups.splice(n, 1), n === work.groups.length - 1 ? "z" : undefined),
    ),
    ...(work.verdict ? [chip("unsettled", NAMES[work.verdict] ?? `Skipped: ${work.verdict}`, "", () => (work.verdict = ""))] : []),
    ...(work.flag ? [chip("warning", "Flag", work.flag, () => (work.flag = ""))] : []),
  );
  byId("unsettled").setAttribute("aria-pressed", work.verdict === UNSETTLED);
  advise(usualAdvice(), false);
  // After a click on a command, Enter must submit, not press that command again.
  if (!focused.matches("input, dialog *, .found *")) {
    ((focused.matches(".sentence") && byId(focused.id)) || byId("task")).focus({ preventScroll: true });
  }
}

function update() {
  draw();
  changed();
}

const answer = {
  changed: update,
  ticked: () => work.ticked,
  isTicked: (place) => work.ticked.some(same(place)),
  stanceOf: (place) => work.groups.find(({ sentences }) => sentences.some(same(place)))?.label.toLowerCase() ?? "",
  tick(place) {
    work.ticked = answer.isTicked(place) ? work.ticked.filter((other) => !same(place)(other)) : [...work.ticked, place];
    update();
  },
};

function group(label) {
  const { ticked, groups } = work;
  if (!ticked.length) return advise("Tick the sentences first: click them, or press their keys.");
  const within = groups.filter(({ sentences }) => holds(ticked, sentences));
  if (within.some(({ sentences }) => holds(sentences, ticked))) {
    work.ticked = [];
    update();
    return advise("You have already made this group. To change its side, remove it first.");
  }
  Object.assign(work, { groups: [...groups, { label, sentences: ticked }], ticked: [], verdict: "" });
  update();
  if (groups.some((other) => other.label !== label)) advise("You have evidence both ways, so this will go to the lead.");
  else if (within.length) advise("This group holds another that is enough by itself. Does it need the rest?");
}

function withoutEvidence(verdict) {
  if (work.groups.length) advise("You have evidence for this claim. Remove its groups first.");
  else Object.assign(work, { verdict, ticked: [] }), update();
  return !work.groups.length;
}

function finish() {
  if (byId("task").hidden) return;
  if (work.ticked.length) return advise("Press Supports or Refutes for the ticked sentences, or untick them.");
  if (work.groups.length || work.verdict || work.flag) submit(work);
  else advise("Give some evidence, or choose Not enough info.");
}

function show(task, notes) {
  work = { groups: [], verdict: "", flag: "", ticked: [], ...structuredClone(task.work) };
  byId("claim").textContent = task.claim;
  Object.assign(byId("kind"), { hidden: !KINDS[task.kind], textContent: KINDS[task.kind]?.(task) ?? "" });
  byId("flag-note").value = work.flag;
  pages.open(task, answer, notes);
  if (!document.querySelector("dialog[open]")) byId("task").focus({ preventScroll: true });
  draw();
}

function feedback(task, { is_right, says, answer, evidence, lesson }) {
  Object.assign(byId("feedback-title"), { textContent: says, className: is_right ? "success" : "warning" });
  const quote = ({ title, text }) => make("p", {}, make("strong", {}, `${title}: `), text);
  byId("feedback-body").replaceChildren(
    make("p", { class: "quote" }, task.claim),
    make("p", {}, answer && "The answer: ", make("strong", {}, answer)),
    ...evidence.map((sentences) => make("blockquote", { class: "context" }, sentences.map(quote))),
    make("p", {}, lesson),
  );
  byId("feedback").showModal();
}

// On submit, not on close, which comes a moment later: the next key may already have been pressed by then.
function onChoice(dialog, act) {
  byId(dialog).addEventListener("submit", ({ submitter }) => {
    byId(dialog).close();
    byId("task").focus({ preventScroll: true });
    if (!byId("task").hidden) act(submitter?.value ?? "flag");
  });
}

for (const control of document.querySelectorAll("[data-stance]")) control.onclick = () => group(control.dataset.stance);
byId("unsettled").onclick = () => withoutEvidence(work.verdict === UNSETTLED ? "" : UNSETTLED);
byId("submit").onclick = finish;
onChoice("skip", (reason) => reason && withoutEvidence(reason) && finish());
onChoice("flag", (chosen) => chosen && ((work.flag = byId("flag-note").value.trim() || "Please look at this."), update()));
byId("feedback").addEventListener("close", restartClock);
document.addEventListener("keydown", (event) => {
  const isElsewhere = event.target.matches("a, input, button:not(.sentence)") || document.querySelector("dialog[open]");
  if (event.key !== "Enter" || isElsewhere) return;
  event.preventDefault();
  finish();
});

start({
  show,
  feedback,
  work: () => structuredClone(work),
  notes: () => pages.notes([...work.ticked, ...work.groups.flatMap(({ sentences }) => sentences)]),
});
