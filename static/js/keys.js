// Keyboard shortcuts. templates/dialogs/keys.html lists them.

import { open } from "./acts.js";
import { closeAround } from "./dialogs.js";
import { toggleMore } from "./more.js";
import { showTab } from "./tabs.js";
import { dismiss } from "./toast.js";

const one = (selector) => document.querySelector(selector);
const openCard = () => one("#card > .card") ?? one("#prompt .prompt > .card");

function cancel() {
  const popup = one("details.popup[open]");
  dismiss();
  if (popup) {
    popup.open = false;
    popup.querySelector("summary").focus();
  } else if (one("#sheet[open], #card:not(:empty)")) closeAround(one("#sheet[open]") ?? one("#card"));
  else document.activeElement.blur();
}

function pressNumbered(number) {
  const buttons = openCard()?.querySelectorAll(":scope > .buttons > button") ?? one(".offer-list").children;
  buttons[number - 1]?.click();
}

function chat() {
  showTab(one(".tabbar [data-tab=log]"));
  one(".say-pane :is(textarea, input[name=text])").focus();
}

const SHORTCUTS = {
  0: toggleMore,
  a: () => one("#card:empty ~ * [data-accept]")?.click(),
  k: () => one("#pilot [data-pause]")?.click(),
  e: () => one(`#actions [data-act*='"do":"end_turn"']`)?.click(),
  s: () => one("[data-own-sheet]").click(),
  "/": chat,
  "?": () => open({ open: "keys" }),
};

function shortcutFor({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  if (key === "Escape") return cancel;
  if (altKey || target.closest("input, textarea, select, dialog:modal")) return undefined;
  if (ctrlKey || metaKey) return key.toLowerCase() === "z" && (() => one(shiftKey ? "#redo" : "#undo")?.click());
  if (/^[1-9]$/.test(key)) return () => pressNumbered(Number(key));
  if (key === "Enter" && !target.closest("button, a, summary, #sheet")) {
    return () => (openCard()?.querySelector(".buttons > .primary") ?? one("#actions .primary, #card:empty ~ #plan .primary, .ending .primary"))?.click();
  }
  return SHORTCUTS[key.toLowerCase()];
}

// On the window, so that the map and the chat hear a key first and may take it.
addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.isComposing || event.repeat) return;
  const shortcut = shortcutFor(event);
  if (!shortcut) return;
  event.preventDefault();
  shortcut();
});
