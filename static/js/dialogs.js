// The two places where a dialog shows: the card beside the map, and the sheet.
// Each sends the event "entaku:dialog" on the document when it has changed.

import { sceneNow, setAside, takeBack } from "./drafts.js";
import { labelled } from "./faults.js";
import { forgetChanges, holdChanges } from "./forms.js";
import { request } from "./scene.js";
import { awaited, toast, words } from "./toast.js";

const sheet = document.getElementById("sheet");
const places = {
  card: { id: "card", draft: null, opener: null },
  sheet: { id: "sheet-frame", draft: null, opener: null },
};
// Counts the viewer's own requests, so that an answer that was overtaken is dropped.
let asked = 0;
let pending = 0;
let stale = false;
// The act that opens the sheet which a handout has come over.
let beneath = null;

const element = (place) => document.getElementById(place.id);
const announce = () => document.dispatchEvent(new CustomEvent("entaku:dialog"));
const ask = (draft) =>
  request("dialog", { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(draft) });

export const cardDraft = () => places.card.draft;

/**
 * Resolves to whether the dialog is shown. With `fromForm` the draft has the values of the form that is open.
 * With `live` it is also that same form again, and keeps the focus. `within` is for a button of the open sheet.
 * With `over`, closing it leads back to the sheet that was open.
 */
export const openDialog = (draft, { live = false, fromForm = live, ...how } = {}) => receive(ask(draft), draft, { live, fromForm, ...how });

/** For a route that answers with a dialog of its own, which is not asked for again. After a 204 the open one is. */
export const showResponse = (answer) => receive(answer, null, {});

async function receive(answer, draft, how) {
  const turn = ++asked;
  pending++;
  try {
    const response = await (how.live ? answer : awaited(answer));
    if (!response.ok) toast(labelled((await response.json()).message, how.fromForm && document.activeElement.form));
    else if (response.status === 204) stale = true;
    else if (response.headers.has("Content-Disposition")) await save(response);
    else {
      const html = await response.text();
      if (turn !== asked) return false;
      return await show(html, draft, how);
    }
  } catch {
    toast(words.offline);
  } finally {
    pending--;
    if (stale) refreshDialogs();
  }
  return false;
}

async function show(html, draft, { live, fromForm, within, over }) {
  const place = html.trimStart().startsWith('<div id="card"') ? places.card : places.sheet;
  // A preview of a sheet that has been closed since.
  if (live && place === places.sheet && !sheet.open) return false;
  const isSame = () => Boolean(draft) && ["open", "unit", "prop"].every((key) => draft[key] === place.draft?.[key]);
  const inside = element(place).querySelector(":focus");
  if (!element(place).contains(document.activeElement)) place.opener = document.activeElement;
  if (place === places.sheet && !fromForm && turnSheet(draft, within && isSame(), over)) return true;
  const same = isSame();
  const turned = ["step", "page", "category"].some((key) => `${draft?.[key]}` !== `${place.draft?.[key]}`);
  place.draft = draft;
  await swap(place, html, same ? "outerMorph" : "outerHTML");
  // A button may have added or removed rows, and then what was typed belongs to other fields.
  if (same && !live) for (const form of element(place).querySelectorAll("form[data-draft]")) form.reset();
  for (const form of same && !fromForm ? element(place).querySelectorAll("form[data-changes]") : []) {
    forgetChanges(form);
    form.reset();
  }
  if (turned && !live) element(place).querySelector(".sheet-body")?.scrollTo(0, 0);
  if (place === places.sheet) raiseSheet();
  else if (!live) closeSheet();
  if (!live) focusInside(place, same);
  // A target that was chosen on the map may be far down a short card's list.
  const ticked = place === places.card && !inside && !live && element(place).querySelector('.card-scroll [aria-checked="true"]');
  if (ticked) ticked.scrollIntoView({ block: "nearest" });
  announce();
  return true;
}

/** Sets aside what is unsaved in the open sheet. Says whether the one asked for was set aside before, and is back. */
function turnSheet(opening, stays, over) {
  const place = places.sheet;
  const under = place.draft;
  if (over) letGo(place);
  const aside = !stays && setAside(element(place), place);
  beneath = over ? (beneath ?? (aside ? place.opening : under)) : null;
  if (aside) empty(place);
  Object.assign(place, { opening, scene: sceneNow() });
  const kept = opening && takeBack(opening);
  if (!kept) return false;
  element(place).replaceWith(kept.frame);
  place.draft = kept.draft;
  raiseSheet();
  kept.frame.focus({ preventScroll: true });
  kept.frame.querySelector(".sheet-body").scrollTop = kept.scrolled;
  stale = true;
  announce();
  return true;
}

// A field that saves itself does so as it loses the focus.
const letGo = (place) => element(place).querySelector(":focus")?.blur();

function empty(place) {
  place.draft = null;
  element(place).replaceWith(Object.assign(document.createElement("div"), { id: place.id }));
}

function swap(place, text, style) {
  const target = element(place);
  return htmx.swap({ sourceElement: document.body, target, swap: style, text });
}

function raiseSheet() {
  const wide = "wide" in element(places.sheet).dataset;
  if (sheet.open && sheet.matches(":modal") === wide) return;
  sheet.close();
  if (wide) sheet.showModal();
  else sheet.show();
}

function focusInside(place, same) {
  const root = element(place);
  const field = !same && matchMedia("(pointer: fine)").matches && root.querySelector("[autofocus]");
  // Whoever aims on the map by keyboard stays there.
  const stays = place === places.card ? document.activeElement.closest("#card, .stage") : same && root.contains(document.activeElement);
  if (field) field.focus();
  else if (!stays) root.focus({ preventScroll: true });
}

/** The table has changed, so what the open dialogs show may have. */
export async function refreshDialogs() {
  stale = pending > 0;
  if (stale) return;
  pending++;
  await Promise.allSettled(Object.values(places).map(refresh));
  pending--;
  if (stale) refreshDialogs();
}

async function refresh(place) {
  const [draft, turn] = [place.draft, asked];
  if (!draft) return;
  const response = await ask(draft);
  const html = await response.text();
  if (turn !== asked || draft !== place.draft) return;
  if (response.ok && html.trimStart().startsWith(`<div id="${place.id}"`)) {
    const putBack = holdChanges(element(place));
    await swap(place, html, "outerMorph");
    putBack();
    announce();
  } else if (response.status < 429) (place === places.sheet ? leaveSheet : closeCard)();
}

function shut(place) {
  const root = element(place);
  const hadFocus = root.contains(document.activeElement);
  if (place === places.sheet) {
    letGo(place);
    setAside(root, place);
    beneath = null;
    sheet.close();
  }
  if (!root.hasChildNodes()) return;
  empty(place);
  if (hadFocus) place.opener?.focus({ preventScroll: true });
  announce();
}

export const closeCard = () => shut(places.card);
export const closeSheet = () => shut(places.sheet);

function leaveSheet() {
  const back = beneath;
  closeSheet();
  if (back) openDialog(back);
}

/** Closes the dialog that holds this element, and drops any answer that would open it again. */
export function closeAround(inside) {
  if (inside.closest("#sheet, #card")) asked++;
  if (inside.closest("#sheet")) leaveSheet();
  else if (inside.closest("#card")) closeCard();
}

document.addEventListener("entaku:scene", () => {
  closeCard();
  refreshDialogs();
});
sheet.addEventListener("cancel", () => closeAround(sheet));

async function save(response) {
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("UTF-8''")[1]);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
