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

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, textarea, select")) return whileTyping(event);
  if (!switchedOn?.checked || event.ctrlKey || event.metaKey || event.altKey) return;
  const item = event.target.closest("[data-item]");
  if (event.key === "j" || event.key === "k") return step(item, event.key === "j" ? 1 : -1);
  const key = CSS.escape(event.key);
  const control = item?.querySelector(`[data-item-key="${key}"]`) ?? document.querySelector(`[data-key="${key}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input, textarea")) control.focus();
  else control.click();
});
