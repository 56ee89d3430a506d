// The Import dialog. It holds the files or the pasted text, and sends it again when the preview is confirmed.

import { showResponse } from "../dialogs.js";
import { request } from "../scene.js";

let held = null;
const importer = (event) => event.target.closest?.("[data-importer]");

async function post(dialog, address, choices = {}) {
  if (dialog.ariaBusy === "true") return;
  dialog.ariaBusy = "true";
  const windows = dialog.querySelector("[name=windows]")?.value ?? "false";
  const query = new URLSearchParams({ name: held.name ?? "", ...choices, several: held instanceof FormData, windows });
  await showResponse(request(`${address}?${query}`, { method: "POST", body: held }));
  dialog.ariaBusy = "false";
}

function packed(files) {
  if (files.length === 1) return files[0];
  const form = new FormData();
  for (const file of files) form.append("files", file);
  return form;
}

async function preview(dialog, content) {
  // Otherwise the preview under way would confirm files that it has not shown.
  if (dialog.ariaBusy === "true") return;
  held = content;
  await post(dialog, "import/preview");
  // After a fault the text is there to be put right.
  const box = document.querySelector("[data-importer] textarea");
  if (box && typeof content === "string") box.value = content;
}

document.addEventListener("change", (event) => {
  if (importer(event) && event.target.files?.length) preview(importer(event), packed(event.target.files));
});

document.addEventListener("submit", (event) => {
  if (importer(event)) preview(importer(event), event.target.elements.pasted.value);
});

async function importOfficial(dialog) {
  if (dialog.ariaBusy === "true") return;
  dialog.ariaBusy = "true";
  await (await import("./official.js")).importLists(dialog.querySelector("[data-official]"));
  dialog.ariaBusy = "false";
}

async function dropped(dialog, { files, items }) {
  // A drop can be read only during its event.
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  const folder = entries.some((entry) => entry.isDirectory);
  preview(dialog, folder ? await (await import("./folders.js")).formOf(entries) : packed(files));
}

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-fetch-official]")) importOfficial(importer(event));
  const button = event.target.closest("[data-import]");
  if (button) post(importer(event), "import", { place: button.dataset.import, as_new: "asNew" in button.dataset });
});

for (const name of ["dragover", "drop"]) {
  document.addEventListener(name, (event) => {
    const dialog = document.querySelector("[data-importer]");
    if (!dialog || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (name === "drop") dropped(dialog, event.dataTransfer);
  });
}
