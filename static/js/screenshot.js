// An image that is pasted or dropped into the new claim's form becomes its screenshot.

const input = document.getElementById("id_screenshot");

function take(event, { files }) {
  const image = [...files].find(({ type }) => type.startsWith("image/"));
  if (!image) return;
  event.preventDefault();
  const chosen = new DataTransfer();
  chosen.items.add(image);
  input.files = chosen.files;
}

// Word processors copy a picture of the text along with the text.
input?.form.addEventListener("paste", (event) => event.clipboardData.getData("text") || take(event, event.clipboardData));
input?.form.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
input?.form.addEventListener("drop", (event) => take(event, event.dataTransfer));
