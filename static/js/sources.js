// Files can be dropped anywhere on a page that takes them. A near miss would otherwise open the file
// in this tab, in place of the work.

const form = document.querySelector("form[data-drop]");

if (form) {
  const input = form.querySelector("input[type=file]");
  const sending = form.querySelector("progress");
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const highlight = (on) => document.body.classList.toggle("dragging", on);
  // Each batch carries its own files, because it may have to wait for the one before.
  const send = (files) => htmx.ajax("POST", form.action, { source: form, values: { files: [...files] } });

  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(true);
  });
  document.addEventListener("dragleave", (event) => highlight(Boolean(event.relatedTarget) && hasFiles(event)));
  document.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(false);
    send(event.dataTransfer.files);
  });
  input.addEventListener("change", () => {
    send(input.files);
    input.value = "";
  });
  form.addEventListener("htmx:xhr:progress", ({ detail }) => {
    Object.assign(sending, { hidden: false, max: detail.total || 1, value: detail.loaded });
  });
  form.addEventListener("htmx:afterRequest", () => (sending.hidden = true));
}

// A form is emptied only once the server has taken what was in it.
document.addEventListener("sources-taken", ({ target }) => target.closest("form[data-clears]")?.reset());
