import { byId, make } from "./dom.js";
import { changed, refuse, start, submit } from "./session.js";

const MOST_CLAIMS = 20;
const form = byId("claims-form");
const cards = () => [...byId("claims").children];
const boxes = (within) => [...within.querySelectorAll("input")];
const isBlank = (card) => boxes(card).every((box) => !box.value.trim());

let told = {};

function addCard({ text = "", mutations = {} } = {}) {
  const card = byId("claim-template").content.firstElementChild.cloneNode(true);
  card.querySelector(".name").textContent = `Claim ${cards().length + 1}`;
  for (const box of boxes(card)) box.value = { ...mutations, text }[box.name] ?? "";
  byId("claims").append(card);
}

// A claim's mutations open once it is begun, and there is always room for one more claim.
function arrange() {
  if (!cards().length || (!isBlank(cards().at(-1)) && cards().length < MOST_CLAIMS)) addCard();
  for (const card of cards()) card.querySelector(".mutations").hidden = isBlank(card);
}

function show({ title, context, dictionary, work }) {
  byId("title").textContent = title;
  byId("context").replaceChildren(...context.flatMap(({ text, is_source }) => [make(is_source ? "mark" : "span", {}, text), " "]));
  byId("dictionary").replaceChildren(...dictionary.flatMap(({ title, text }) => [make("dt", {}, title), make("dd", {}, text)]));
  byId("dictionary-part").hidden = !dictionary.length;
  told = {};
  byId("claims").replaceChildren();
  for (const claim of work?.claims ?? []) addCard(claim);
  arrange();
  boxes(form)[0].focus({ preventScroll: true });
}

function work() {
  const claims = cards().map((card) => {
    const { text, ...mutations } = Object.fromEntries(boxes(card).map((box) => [box.name, box.value]));
    return { text, mutations };
  });
  return { claims };
}

// A sentence that is still being typed is not told that it lacks its full stop.
function hints(found) {
  told = found;
  cards().forEach((card, number) => {
    for (const box of boxes(card)) {
      const own = found[box.name === "text" ? number : `${number}.${box.name}`] ?? [];
      const shown = own.filter((hint) => box !== document.activeElement || !hint.includes("full stop"));
      if (box.nextElementSibling.textContent !== shown.join("\n")) box.nextElementSibling.textContent = shown.join("\n");
    }
  });
}

form.addEventListener("input", () => (arrange(), changed()));
form.addEventListener("focusin", () => hints(told));
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing || !event.target.matches("input")) return;
  event.preventDefault();
  const stops = [...boxes(form).filter((box) => box.offsetParent), form.querySelector(".primary")];
  stops[stops.indexOf(event.target) + (event.shiftKey ? -1 : 1)]?.focus();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (byId("task").hidden) return;
  if (cards().every(isBlank)) refuse("Write a claim, or skip this sentence.");
  else submit(work());
});
byId("skip").onclick = () => {
  if (cards().every(isBlank) || confirm("Skip this sentence, and discard what you have written?")) submit({ claims: [] });
};

start({ show, work, hints });
