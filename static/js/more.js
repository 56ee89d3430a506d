// The offers behind "More", which are asked for when it is opened, and again while it stays open.

import { request } from "./scene.js";

const one = (selector) => document.querySelector(selector);
let asked = 0;

async function fill() {
  const turn = ++asked;
  const response = await request("more", { method: "POST" }).catch(() => null);
  const text = await response?.text();
  if (!response?.ok || turn !== asked || !one("#more[open]")) return;
  await htmx.swap({ sourceElement: document.body, target: one("#more-offers"), swap: "innerMorph", text });
  // Whoever opened it by keyboard goes on from its first offer.
  if (one("#more > summary:focus-visible")) one("#more-offers > button:not([aria-disabled])")?.focus();
}

export function toggleMore() {
  one("#more > summary")?.focus();
  one("#more > summary")?.click();
}

document.addEventListener("toggle", ({ target }) => {
  if (target.id !== "more") return;
  if (target.open) fill();
  else one("#more-offers").replaceChildren();
}, true);
document.addEventListener("entaku:pushed", () => one("#more[open]") && fill());
