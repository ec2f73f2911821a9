// Parts of a page are replaced as results arrive. What a person had open, focused or under their cursor stays put.

document.addEventListener("htmx:oobBeforeSwap", ({ detail: { target, fragment } }) => {
  for (const { id } of target.querySelectorAll("details[id][open]")) {
    fragment.querySelector(`#${id}`)?.setAttribute("open", "");
  }
  const focused = document.activeElement;
  const wasInside = target.contains(focused);
  const top = focused.getBoundingClientRect().top;
  queueMicrotask(() => {
    if (wasInside && document.activeElement === document.body) {
      const replacement = document.getElementById(target.id);
      replacement.tabIndex = -1;
      replacement.focus({ preventScroll: true });
    } else if (focused.isConnected && focused.matches("input, textarea")) {
      scrollBy(0, focused.getBoundingClientRect().top - top);
    }
  });
});
