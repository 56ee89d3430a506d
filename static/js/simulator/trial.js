// "Try this fight": its buttons that start and stop work, and asking for the results again while they come.

import { openDialog, refreshDialogs } from "../dialogs.js";
import { fieldsOf } from "../forms.js";
import { request } from "../scene.js";
import { toast, words } from "../toast.js";

const FIRST_PACE = 150;
const PACE = 700;
const form = () => document.getElementById("trial");
let timer = null;
let posting = false;

async function post(action) {
  if (posting) return;
  posting = true;
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await request(`trial/${action}`, { method: "POST", headers, body: JSON.stringify(fieldsOf(form())) });
    if (!response.ok) toast((await response.json()).message);
  } catch {
    toast(words.offline);
  }
  // Without `start`, so that a later change to the scene begins no try by itself.
  // The fields are read afresh, since they may have been changed meanwhile.
  if (form()) await openDialog({ open: "trial", ...fieldsOf(form()) }, { live: true });
  posting = false;
  if (action === "start") form()?.parentElement.scrollTo(0, 0);
}

function follow() {
  clearTimeout(timer);
  const data = form()?.dataset;
  if (data?.opening && !posting) data.opening === "start" ? post("start") : openDialog({ open: "trial" }, { live: true });
  if (!data || !("going" in data)) return;
  // Set again at once, since a request that fails announces nothing.
  timer = setTimeout(() => (document.hidden || refreshDialogs(), follow()), "waiting" in data ? FIRST_PACE : PACE);
}

document.addEventListener("click", ({ target }) => {
  const action = target.closest("[data-trial]")?.dataset.trial;
  if (action) post(action);
});
document.addEventListener("entaku:dialog", follow);
follow();
