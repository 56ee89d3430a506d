// What the data- attributes of docs/architecture.md do.

import { open, perform, send } from "./acts.js";
import { copy } from "./copying.js";
import { cardDraft, closeAround, closeCard, showResponse } from "./dialogs.js";
import { fieldsOf, forgetChanges, namelessRow, readFile, touch } from "./forms.js";
import { request } from "./scene.js";
import { toast, words } from "./toast.js";

const TYPING_PAUSE = 200;
let typing;
// A card whose fields have changed since its buttons were drawn.
let behind = null;

async function press(button, form) {
  clearTimeout(typing);
  if (!form && behind?.contains(button) && !((await preview(behind)) && button.isConnected)) return;
  const { act, whyNot, confirm: question } = button.dataset;
  if (form) touch(button, true);
  const fields = { ...(form && fieldsOf(form)), ...JSON.parse(act) };
  if (question && !confirm(question)) return;
  const nameless = form && fields.do && namelessRow(form);
  if (nameless && !confirm(words.nameless)) return nameless.focus();
  const how = { fromForm: Boolean(form), within: Boolean(button.closest("#sheet")) };
  const go = (extra) => (fields.open ? open(fields, how) : send({ ...fields, ...extra }, afterCommand(button, form), form));
  if (whyNot) return toast(whyNot, () => go({ force: true }));
  button.closest("details.popup")?.removeAttribute("open");
  return go();
}

// Worked out before sending, since the push that follows may take the button out of the page.
function afterCommand(button, form) {
  const { form: owner, dataset: { then } } = button;
  const stays = button.closest("[data-stay]") && !("close" in button.dataset);
  const dialog = button.closest("#sheet, #card");
  return () => {
    // A button that deletes the form's subject leaves nothing to save either.
    forgetChanges(form ?? (stays ? null : owner));
    if (form?.matches("[data-reset]")) form.reset();
    if (then) open(JSON.parse(then));
    else if (!stays) dialog ? closeAround(dialog) : closeCard();
  };
}

document.addEventListener("click", (event) => {
  const { target } = event;
  for (const popup of document.querySelectorAll("details.popup[open]")) popup.open = popup.contains(target);
  if (event.defaultPrevented) return;

  const button = target.closest("[data-act], [data-close], [data-copy], [data-post], [data-own-sheet]");
  if (!button) return;
  const data = button.dataset;
  if ("discard" in data) forgetChanges(button.form);
  if (data.act) {
    // The second click of a double click may land on whatever replaced the button.
    if (event.detail > 1 && !("repeat" in data)) event.preventDefault();
    else if (!(button.form && button.type === "submit")) press(button);
  } else if ("close" in data) closeAround(button);
  else if (data.copy) copy(button).then((done) => done && toast(words.copied));
  else if (data.post) (!data.confirm || confirm(data.confirm)) && showResponse(request(data.post, { method: "POST" }));
  else perform(document.getElementById("own-sheet").dataset.opens);
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) event.preventDefault();
  if (event.defaultPrevented || form.hasAttribute("action")) return;
  event.preventDefault();
  if (submitter?.dataset.act) press(submitter, form);
  else if (!form.dataset.draft) forgetChanges(form);
});

async function preview(form) {
  clearTimeout(typing);
  if (!form.isConnected || !form.dataset.draft) return form.isConnected;
  if (form.closest("#card")) behind = form;
  const fields = fieldsOf(form);
  const shown = await open({ ...JSON.parse(form.dataset.draft), ...fields }, { live: true });
  if (shown && JSON.stringify(fields) === JSON.stringify(fieldsOf(form))) behind = null;
  return shown;
}

const isTyped = (control) => control.matches("textarea, input:not([type=checkbox], [type=radio], [type=file])");

function onTyping({ target, isComposing }) {
  if (!target.form?.dataset.draft || !isTyped(target) || isComposing) return;
  clearTimeout(typing);
  if (target.closest("#card")) behind = target.form;
  typing = setTimeout(preview, TYPING_PAUSE, target.form);
}
document.addEventListener("input", onTyping);
document.addEventListener("compositionend", onTyping);

document.addEventListener("change", async ({ target }) => {
  const { form } = target;
  if (target.matches("[data-file]")) await readFile(target);
  if (form?.dataset.send) {
    touch(target, true);
    send({ ...fieldsOf(form), ...JSON.parse(form.dataset.send) }, null, form);
    // A counter shows the table's value, which may stay as it is.
    if ("current" in target.dataset) form.reset();
    forgetChanges(form);
  } else if (form?.dataset.draft && !isTyped(target)) preview(form);
});

// Shows which offer is being aimed.
function markAiming() {
  const draft = cardDraft();
  const offers = [...document.querySelectorAll("#actions .offer[data-act]")];
  const fits = (offer) => Object.entries(JSON.parse(offer.dataset.act)).every(([key, value]) => draft?.[key] === value);
  // One offer's act may be part of another's.
  const [aimed] = offers.filter(fits).sort((one, other) => other.dataset.act.length - one.dataset.act.length);
  for (const offer of offers) offer.classList.toggle("aiming", offer === aimed);
}
document.addEventListener("entaku:dialog", markAiming);
document.addEventListener("entaku:pushed", markAiming);
