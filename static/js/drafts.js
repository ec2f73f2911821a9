// What is typed in a form marked data-draft survives a reload, a lost connection and an expired login.
// It is kept in the tab, not on the disk, and goes once the server has accepted it.

const prefix = `draft:${document.body.dataset.person}:`;
const fields = (form) => form.querySelectorAll(form.dataset.draftOnly ?? "textarea, input:not([type=hidden], [type=file])");
const isTick = (field) => field.type === "checkbox" || field.type === "radio";
const keyOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);

// Ticks are kept too: a claim must not come back without its "confidential".
function save(form) {
  const values = [...fields(form)].map((field) => [keyOf(field), isTick(field) ? field.checked : field.value]);
  sessionStorage.setItem(prefix + form.dataset.draft, JSON.stringify(Object.fromEntries(values)));
}

function restore(form) {
  const values = JSON.parse(sessionStorage.getItem(prefix + form.dataset.draft)) ?? {};
  for (const field of fields(form)) {
    const value = values[keyOf(field)];
    if (value === undefined) continue;
    field[isTick(field) ? "checked" : "value"] = value;
    if (value) field.closest("details")?.setAttribute("open", "");
  }
}

for (const { dataset } of document.querySelectorAll("[data-draft-saved]")) {
  sessionStorage.removeItem(prefix + dataset.draftSaved);
}
for (const form of document.querySelectorAll("form[data-draft]")) {
  restore(form);
  form.addEventListener("input", () => save(form));
  form.addEventListener("reset", () => sessionStorage.removeItem(prefix + form.dataset.draft));
  let sent;
  const contents = () => [...fields(form)].map((field) => field.value).join();
  form.addEventListener("submit", () => (sent = contents()));
  form.addEventListener("saved", () => {
    if (sent !== contents()) return;
    for (const field of fields(form)) field.defaultValue = field.value;
    form.reset();
  });
}
document.querySelector("[data-forget-drafts]")?.addEventListener("submit", () => sessionStorage.clear());
