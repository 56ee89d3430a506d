// The Import dialog. It holds the file or the pasted text, and sends it again when the preview is confirmed.

import { showResponse } from "../dialogs.js";
import { request } from "../scene.js";

let held = null;
const importer = (event) => event.target.closest?.("[data-importer]");

async function post(dialog, address, place = "false") {
  if (dialog.ariaBusy === "true") return;
  dialog.ariaBusy = "true";
  const query = new URLSearchParams({ name: held.name ?? "", place });
  await showResponse(request(`${address}?${query}`, { method: "POST", body: held }));
  dialog.ariaBusy = "false";
}

async function preview(dialog, content) {
  held = content;
  await post(dialog, "import/preview");
  // After a fault the text is there to be put right.
  const box = document.querySelector("[data-importer] textarea");
  if (box && typeof content === "string") box.value = content;
}

document.addEventListener("change", (event) => {
  if (importer(event) && event.target.files?.length) preview(importer(event), event.target.files[0]);
});

document.addEventListener("submit", (event) => {
  if (importer(event)) preview(importer(event), event.target.elements.pasted.value);
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-import]");
  if (button) post(importer(event), "import", button.dataset.import);
});

for (const name of ["dragover", "drop"]) {
  document.addEventListener(name, (event) => {
    const dialog = document.querySelector("[data-importer]");
    if (!dialog || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (name === "drop") preview(dialog, event.dataTransfer.files[0]);
  });
}
