// The labeller's two columns: the claim's page on the left, and on the right the pages that it leads to or that are added.

import { button, byId, make } from "./dom.js";
import { call, Refusal } from "./server.js";
import { refuse } from "./session.js";

const { work: workUrl } = byId("studio").dataset;
// No command uses these.
const LEFT_KEYS = "1234567890abdehilopqtvwy";
const RIGHT_KEYS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

export const quotes = new Map();
let task, main, blocks, added, answer;

function learn(block) {
  for (const { line, text } of block.sentences) quotes.set(`${block.id},${line}`, { title: block.title, line, text });
  return block;
}

export function open(ownTask, ownAnswer, notes) {
  [task, answer] = [ownTask, ownAnswer];
  quotes.clear();
  for (const quote of [...task.quotes, ...task.suggested]) quotes.set(`${quote.page},${quote.line}`, quote);
  for (const [place, quote] of notes?.quotes ?? []) quotes.set(place, quote);
  main = notes?.main ?? task.page;
  if (main) learn(main);
  blocks = new Map([...task.pages, ...(notes?.added ?? [])].map((block) => [block.id, learn(block)]));
  added = (notes?.added ?? []).map(({ id }) => id);
  byId("search").reset();
  byId("search").hidden = Boolean(task.is_example);
  byId("results").hidden = true;
}

export function notes(places) {
  const known = places.map(String).filter((place) => quotes.has(place));
  return {
    main: main === task.page ? undefined : main,
    added: added.map((id) => blocks.get(id)),
    quotes: known.map((place) => [place, quotes.get(place)]),
  };
}

async function ask(path) {
  const asking = task;
  try {
    const found = await call(workUrl + path);
    return task === asking ? found : undefined;
  } catch (error) {
    if (error instanceof Refusal) refuse(error.message);
  }
}

async function load(id, line, side) {
  const found = await ask(`pages/${id}/?line=${line}&links=${side === "left"}`);
  if (!found) return;
  for (const block of found.pages) if (!blocks.has(block.id)) blocks.set(block.id, learn(block));
  if (side === "left") main = learn(found.page);
  else blocks.set(id, learn(found.page));
  if (side === "right") add(id);
  else answer.changed();
}

function add(id) {
  added = [id, ...added.filter((other) => other !== id)];
  answer.changed();
}

function sentence(side, page, { line, text, is_heading }, keys, prefix) {
  if (is_heading) return make("li", { class: "heading" }, text);
  const key = keys.next().value;
  const attributes = {
    id: `${side}-${page}-${line}`,
    class: `sentence ${answer.stanceOf([page, line])}`,
    "aria-pressed": answer.isTicked([page, line]),
    "data-item": "",
    "data-key": key,
    onclick: () => answer.tick([page, line]),
  };
  const words = make("span", {}, prefix && make("strong", {}, `${prefix}: `), text);
  return make("li", {}, button(attributes, key ? make("kbd", {}, key) : make("span"), words));
}

function page(block, side, keys) {
  const turn = (line, words, key) =>
    line !== null && button({ class: "link", "data-key": side === "left" ? key : undefined, onclick: () => load(block.id, line, side === "left" ? side : "turn") }, words);
  const remove = () => ((added = added.filter((id) => id !== block.id)), answer.changed());
  return make(
    "article",
    { class: "page" },
    make("div", { class: "spread" }, make("h2", {}, block.title), side === "right" && added.includes(block.id) && button({ class: "link", onclick: remove }, "Close")),
    turn(block.earlier, "↑ Earlier sentences", "["),
    make("ol", {}, block.sentences.map((line) => sentence(side, block.id, line, keys))),
    turn(block.later, "↓ Later sentences", "]"),
  );
}

function choices(words, pages, choose) {
  const buttons = pages.map(({ id, title }) => button({ class: "small", onclick: () => choose(id) }, title));
  return pages.length && make("p", { class: "linked" }, make("span", { class: "help" }, words), buttons);
}

function right() {
  const keys = RIGHT_KEYS[Symbol.iterator]();
  const lines = main?.sentences ?? [];
  const leading = lines.filter(({ line }) => answer.isTicked([main.id, line]));
  const linked = leading.length ? leading.flatMap(({ links }) => links) : task.named;
  const inUse = answer.ticked().map(([id]) => id).filter((id) => id !== main?.id);
  for (const id of linked) if (!blocks.has(id)) load(id, 0, "turn");
  const shown = [...new Set([...added, ...linked, ...inUse])].filter((id) => blocks.has(id));
  const others = [...new Set(lines.flatMap(({ links }) => links))].filter((id) => blocks.has(id) && !shown.includes(id));
  const suggested = task.suggested.map((quote) => sentence("suggested", quote.page, quote, keys, quote.title));
  return [
    suggested.length && make("article", { class: "page" }, make("h2", {}, "Suggested by a model ", make("span", { class: "help" }, "It may be wrong")), make("ol", {}, suggested)),
    ...shown.map((id) => page(blocks.get(id), "right", keys)),
    !shown.length && make("p", { class: "help" }, leading.length ? "The ticked sentences lead to no other page." : "Tick a sentence, and the pages that it leads to open here."),
    choices("Linked from the page:", others.map((id) => blocks.get(id)), add),
  ].filter(Boolean);
}

export function draw() {
  const none = make("p", { class: "empty" }, "No page matches this claim. Search for one.");
  const namesakes = [task.page, ...task.namesakes].filter((other) => other && other.id !== main?.id);
  byId("main-page").replaceChildren(
    main ? page(main, "left", LEFT_KEYS[Symbol.iterator]()) : none,
    choices("Open instead:", namesakes, (id) => load(id, 0, "left")) || "",
  );
  byId("other-pages").replaceChildren(...right());
  byId("add-main").disabled = !main;
}

function result({ id, title, line, text }) {
  const choose = (side) => () => {
    byId("results").hidden = true;
    byId("search").reset();
    byId("task").focus({ preventScroll: true });
    load(id, line, side);
  };
  return make(
    "li",
    {},
    button({ class: "result", onclick: choose("right") }, make("strong", {}, title), make("span", { class: "meta" }, text)),
    button({ class: "link", onclick: choose("left"), "aria-label": `Open on the left: ${title}` }, "Open on the left"),
  );
}

byId("search").addEventListener("submit", async (event) => {
  event.preventDefault();
  const query = event.target.elements.q.value.trim();
  const found = query && (await ask(`search/?q=${encodeURIComponent(query)}`));
  byId("results").hidden = !found;
  if (!found) return;
  byId("results").replaceChildren(...found.results.map(result));
  if (!found.results.length) byId("results").append(make("li", { class: "help", role: "status" }, "No page matches. Try other words."));
  byId("results").querySelector("button")?.focus();
});
byId("results").addEventListener("keydown", (event) => {
  const row = event.target.closest("li");
  const next = { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling }[event.key];
  if (next) event.preventDefault(), next.firstElementChild.focus();
  if (event.key === "Escape") (byId("results").hidden = true), byId("task").focus({ preventScroll: true });
});
byId("add-main").onclick = () => (blocks.set(main.id, main), add(main.id));
