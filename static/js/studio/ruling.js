// Choosing a ruling ticks the evidence that was given for it, and no other.

document.getElementById("ruling").addEventListener("change", ({ target }) => {
  if (target.name !== "decision") return;
  for (const box of document.querySelectorAll("[data-sides]")) box.checked = box.dataset.sides.includes(target.value);
});
