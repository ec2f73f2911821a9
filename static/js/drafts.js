// What is typed in a form marked data-draft survives a reload, a lost connection and an expired login.
// It is kept in the tab, not on the disk, and goes once the server has accepted it.

const prefix = `draft:${document.body.dataset.person}:`;
const typed = (form) => form.querySelectorAll("textarea, input:not([type=hidden], [type=checkbox], [type=file])");

function save(form) {
  const filled = [...typed(form)].filter((field) => field.type !== "radio" || field.checked);
  const values = Object.fromEntries(filled.map((field) => [field.name, field.value]));
  sessionStorage.setItem(prefix + form.dataset.draft, JSON.stringify(values));
}

function restore(form) {
  const values = JSON.parse(sessionStorage.getItem(prefix + form.dataset.draft)) ?? {};
  for (const field of typed(form)) {
    if (field.type === "radio") field.checked ||= values[field.name] === field.value;
    else field.value ||= values[field.name] ?? "";
  }
}

for (const { dataset } of document.querySelectorAll("[data-draft-saved]")) {
  sessionStorage.removeItem(prefix + dataset.draftSaved);
}
for (const form of document.querySelectorAll("form[data-draft]")) {
  restore(form);
  form.addEventListener("input", () => save(form));
  form.addEventListener("reset", () => sessionStorage.removeItem(prefix + form.dataset.draft));
}
document.querySelector("[data-forget-drafts]")?.addEventListener("submit", () => sessionStorage.clear());
