// Shortcuts are declared in the markup: data-key anywhere, and data-item-key inside the focused data-item.

const switchedOn = document.getElementById("single-keys");
if (switchedOn) {
  switchedOn.checked = localStorage.singleKeys !== "off";
  switchedOn.addEventListener("change", () => (localStorage.singleKeys = switchedOn.checked ? "on" : "off"));
}

function step(current, by) {
  const items = [...document.querySelectorAll("[data-item]")];
  items[current ? items.indexOf(current) + by : 0]?.focus();
}

function whileTyping(event) {
  const { key, target } = event;
  const sends = event.ctrlKey || event.metaKey || ("enterSends" in target.dataset && !event.shiftKey);
  if (key === "Escape") target.blur();
  if (key === "Enter" && sends && !event.isComposing) {
    event.preventDefault();
    target.form?.requestSubmit();
  }
}

// An open dialog has the keys to itself, and a page's own come before the masthead's.
function keyed(key) {
  const dialog = document.querySelector("dialog[open]");
  const selector = `[data-key="${CSS.escape(key)}"]`;
  if (dialog) return dialog.querySelector(selector);
  return document.querySelector(`main ${selector}:not(dialog *, #task[hidden] *)`) ?? document.querySelector(`header ${selector}`);
}

function press(event, control) {
  if (!control) return;
  event.preventDefault();
  if (control.matches("textarea, input:not([data-ticks])")) control.focus();
  else control.click();
}

document.addEventListener("keydown", (event) => {
  if (event.key === "F1") return press(event, keyed("g"));
  if (event.target.matches("input:not([data-ticks]), textarea, select")) return whileTyping(event);
  if (!switchedOn?.checked || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Enter" && event.target.matches("a, button, summary")) return;
  const item = event.target.closest("[data-item]");
  if (event.key === "j" || event.key === "k") return step(item, event.key === "j" ? 1 : -1);
  press(event, item?.querySelector(`[data-item-key="${CSS.escape(event.key)}"]`) ?? keyed(event.key));
});
