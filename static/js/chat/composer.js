// The box that a line is typed in, and the menus above it.

import { send } from "../acts.js";
import { currentTab, toLatest } from "./log.js";
import { Palette } from "./palette.js";
import { markSpeaker, showExpressions, speaker, speakingUnit, voiceFor } from "./speakers.js";

const form = document.getElementById("say");
const box = form.elements.text;
const reader = document.getElementById("say-to");
const palette = new Palette(box, speak);
const chosen = new Map();
const sent = [];
let recalled = 0;
let sending = Promise.resolve();

// Lines go one at a time, so that they arrive in the order typed.
function speak(text) {
  const command = { do: "say", text, tab: currentTab(), ...voiceFor(text), to: chosen.get(reader) || undefined };
  toLatest();
  return (sending = sending.then(() => send(command)));
}

function put(text) {
  box.value = text;
  palette.suggest();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = box.value.trim();
  if (!text) return;
  if (sent.at(-1) !== text) sent.push(text);
  recalled = sent.length;
  put("");
  // A refused line comes back to be mended.
  if (!(await speak(text)) && !box.value) put(text);
});

box.addEventListener("keydown", (event) => {
  // Safari ends a composition before the keydown of its Enter, which then has only this code to show for it.
  if (event.isComposing || event.keyCode === 229) return;
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.key === "Enter" && !event.shiftKey) form.requestSubmit();
  else if (step && box.value === (sent[recalled] ?? "")) {
    recalled = Math.max(0, Math.min(sent.length, recalled + step));
    box.value = sent[recalled] ?? "";
  } else if (step !== -1 || !palette.enter()) return;
  event.preventDefault();
});

// A push may redraw the menus. A whisper's reader is kept even when gone, so that it is refused, not shouted.
function restore() {
  const own = document.body.dataset.role === "gm" ? "" : (speaker.options[1]?.value ?? "");
  speaker.value = chosen.get(speaker) ?? own;
  if (speaker.selectedIndex < 0) speaker.value = own;
  reader.value = chosen.get(reader) ?? "";
  form.classList.toggle("whispering", Boolean(chosen.get(reader)));
  palette.use(speaker.value ? speakingUnit() : own);
  showExpressions();
  markSpeaker();
}

form.addEventListener("change", ({ target }) => {
  if (target !== speaker && target !== reader) return;
  chosen.set(target, target.value);
  restore();
});
for (const menu of [speaker, reader]) new MutationObserver(restore).observe(menu, { childList: true, subtree: true, attributes: true });
restore();
