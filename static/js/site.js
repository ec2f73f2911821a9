import "./drafts.js";
import "./keys.js";
import "./screenshot.js";
import "./sources.js";
import "./steady.js";

const trouble = document.getElementById("trouble");

function report(message) {
  trouble.textContent = message;
  trouble.hidden = false;
}

document.addEventListener("htmx:sendError", () => report("FactDesk cannot be reached, so that was not saved."));
document.addEventListener("htmx:responseError", ({ detail }) =>
  report(`That did not work (error ${detail.xhr.status}). Reload the page and try again.`),
);
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) return;
  trouble.hidden = true;
  if (detail.elt.dataset.done) Object.assign(detail.elt, { textContent: detail.elt.dataset.done, disabled: true });
});

// A double click must not enter a claim twice.
const sent = new WeakMap();
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post" || event.defaultPrevented) return;
  const repeated = event.timeStamp - (sent.get(form) ?? -Infinity) < 2000;
  if (repeated || (form.dataset.confirm && !confirm(form.dataset.confirm))) event.preventDefault();
  else sent.set(form, event.timeStamp);
});

document.addEventListener("click", ({ target }) => {
  document.getElementById(target.closest("[data-opens]")?.dataset.opens)?.showModal();
});

document.addEventListener("click", async ({ target }) => {
  const field = document.getElementById(target.dataset.copy);
  if (!field) return;
  field.select();
  // The clipboard is closed to pages on plain HTTP, where the selected text is left for Ctrl-C.
  await navigator.clipboard?.writeText(field.value);
  target.textContent = navigator.clipboard ? "Copied" : "Press Ctrl-C";
});

document.addEventListener("click", ({ target }) => {
  const field = document.getElementById(target.dataset.fills);
  if (!field) return;
  field.closest("details").open = true;
  if (field.value === field.defaultValue || confirm("Replace the wording that you have typed?")) {
    field.value = field.defaultValue = target.value;
  }
  field.focus();
});

document.addEventListener("click", ({ target }) => {
  const field = document.getElementById(target.dataset.appends);
  if (!field) return;
  // After what has been typed, which is never replaced.
  if (!field.value.includes(target.value)) field.value = [field.value.trim(), target.value].filter(Boolean).join("\n\n");
  field.rows = 16;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.focus();
});
