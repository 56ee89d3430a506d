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

document.addEventListener("change", async ({ target }) => {
  const [file] = target.dataset.upload ? target.files : [];
  if (!file) return;
  const problem = document.getElementById("upload-problem");
  try {
    const response = await fetch(target.dataset.upload, { method: "POST", body: file });
    if (response.ok) location.assign(response.url);
    else problem.textContent = (await response.json()).message;
  } catch {
    problem.textContent = target.dataset.offline;
  }
  target.value = "";
});

document.addEventListener("click", async ({ target }) => {
  if (target.dataset.copy && (await copy(target))) target.textContent = target.closest("[data-copied]").dataset.copied;
});
