// The official lists. All are fetched before any is imported, so a failure leaves the library as it was.

import { showResponse } from "../dialogs.js";
import { request } from "../scene.js";
import { words } from "../toast.js";

export async function importLists(box) {
  const [progress, fault] = [box.querySelector("[data-progress]"), box.querySelector("[role=alert]")];
  const steps = [...box.querySelectorAll("[data-step]")];
  const form = new FormData();
  [progress.hidden, fault.hidden] = [false, true];
  for (const [done, step] of steps.entries()) {
    progress.querySelector("progress").value = done + 0.3;
    for (const other of steps) other.hidden = other !== step;
    const name = step.dataset.step;
    const reason = name && (await fetchInto(form, name));
    if (reason) {
      [progress.hidden, fault.hidden, fault.lastElementChild.textContent] = [true, false, reason];
      return;
    }
  }
  await showResponse(request("import?several=true", { method: "POST", body: form }));
  progress.hidden = true;
}

// Gives the reason, if it fails.
async function fetchInto(form, name) {
  try {
    const response = await request(`import/official?name=${name}`, { method: "POST" });
    if (!response.ok) return (await response.json()).message;
    form.append("files", await response.blob(), `${name}.json`);
  } catch {
    return words.offline;
  }
}
