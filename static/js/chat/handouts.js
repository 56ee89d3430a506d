// Opening a handout as it is shown, and giving one its picture.

import { open } from "../acts.js";
import { fieldsOf, touch } from "../forms.js";
import { upload } from "../map/uploads.js";

export async function openIfHandout(line) {
  const button = line.querySelector("[data-handout]");
  if (!button || document.body.dataset.role === "gm") return;
  const typing = document.querySelector("#say :focus");
  await open(JSON.parse(button.dataset.act), { over: true });
  typing?.focus();
}

document.addEventListener("change", async ({ target }) => {
  const file = target.id === "handout-picture" && target.files[0];
  if (!file) return;
  const { form } = target;
  target.value = "";
  const stored = await upload(file, "uploads?kind=handout");
  if (!stored || !form.isConnected) return;
  form.elements.picture.value = stored.id;
  touch(form.elements.picture);
  open({ ...JSON.parse(form.dataset.draft), ...fieldsOf(form) }, { live: true });
});
