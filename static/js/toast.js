// One short message at a time, such as why something was refused.

import { float } from "./floating.js";

const box = document.getElementById("toast");
const forceButton = box.querySelector("[data-force]");
let timer;

export const words = box.dataset;

/** `force` is offered as "Do it anyway" to those who may overrule the rules. */
export function toast(message, force) {
  const forceable = Boolean(force) && "mayForce" in document.getElementById("pulse").dataset;
  dismiss();
  float(box);
  box.firstElementChild.textContent = message;
  for (const part of box.querySelectorAll("[data-force], [data-force-warning]")) part.hidden = !forceable;
  forceButton.onclick = () => {
    dismiss();
    force();
  };
  timer = setTimeout(dismiss, forceable ? 12000 : 4000 + 40 * message.length);
}

export function dismiss() {
  clearTimeout(timer);
  box.ariaBusy = null;
  box.hidden = true;
}

box.querySelector("[data-dismiss]").onclick = dismiss;

const PATIENCE = 600;

/** Resolves as the promise does, and says that the server is at work if that takes a while. */
export async function awaited(promise) {
  const slow = setTimeout(() => {
    toast(words.working);
    clearTimeout(timer);
    box.ariaBusy = "true";
  }, PATIENCE);
  try {
    return await promise;
  } finally {
    clearTimeout(slow);
    if (box.ariaBusy) dismiss();
  }
}
