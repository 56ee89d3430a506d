// The pages around the table.

import "./language.js";
import { copy } from "./copying.js";

// A second submit would abandon the first one's answer, and with it the seat or the table that it made.
const PATIENCE = 10_000;
let submitted = -Infinity;
document.addEventListener("submit", (event) => {
  if (event.timeStamp - submitted < PATIENCE) event.preventDefault();
  else submitted = event.timeStamp;
});
addEventListener("pageshow", () => (submitted = -Infinity));

async function openFile(input, file) {
  const [problem, bar] = [document.getElementById("upload-problem"), input.parentElement.querySelector("progress")];
  if (!file || !bar.hidden) return;
  [problem.textContent, bar.hidden] = ["", false];
  bar.scrollIntoView({ block: "nearest" });
  try {
    const response = await fetch(input.dataset.upload, { method: "POST", body: file });
    if (response.ok) location.assign(response.url);
    else problem.textContent = (await response.json()).message;
  } catch {
    problem.textContent = input.dataset.offline;
  }
  problem.scrollIntoView({ block: "nearest" });
  [input.value, bar.hidden] = ["", true];
}

// The lobby takes a drop anywhere, since one that missed would have the browser leave the page for the file.
const chooser = document.querySelector("[data-upload]");
chooser?.addEventListener("change", () => openFile(chooser, chooser.files[0]));
for (const type of chooser ? ["dragover", "dragleave", "drop"] : []) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") openFile(chooser, event.dataTransfer.files[0]);
  });
}

document.addEventListener("click", async ({ target }) => {
  if (target.dataset.copy && (await copy(target))) target.textContent = target.closest("[data-copied]").dataset.copied;
});

// A returning player's page learns of the GM's answer.
async function wait() {
  const response = await fetch(location.href, { redirect: "manual" }).catch(() => null);
  if (response && response.status !== 202 && response.status < 429) location.reload();
  else setTimeout(wait, 1500);
}
if (document.querySelector("[data-waiting]")) wait();
