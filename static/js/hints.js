// An element's data-hint, on hover, focus or tap. An unavailable button's reason shows the same way.

import { float } from "./floating.js";

const box = document.getElementById("hint");
let explained;
let pinned = false;

// For buttons whose words may be cut short, and which a finger cannot point at without pressing.
const inFull = (selector) => [...document.querySelectorAll(selector)].map((one) => one.textContent.trim()).join("\n");
const hintOf = (source) => source?.dataset.hint || source?.dataset.whyNot || (source?.dataset.reads && inFull(source.dataset.reads));

function show({ target, type, pointerType }) {
  if (pinned) return;
  const source = target.closest?.("[data-hint], [data-why-not], [data-reads]");
  const text = hintOf(source);
  const pressed = source?.matches("button:not([data-reads])") && (type === "click" || pointerType === "touch");
  if (!text || pressed || (type === "focusin" && !source.matches(":focus-visible"))) return hide();
  explain(source, text);
}

/** It stays until the next touch, though the map takes the rest of this one's events. */
export function pinHint(source, footnote) {
  explain(source, hintOf(source), footnote);
  pinned = true;
}

function explain(source, text, footnote = "") {
  explained = source;
  box.textContent = text;
  box.dataset.footnote = footnote;
  float(box);
  const [anchor, size] = [source.getBoundingClientRect(), box.getBoundingClientRect()];
  const left = Math.min(anchor.left + (anchor.width - size.width) / 2, innerWidth - size.width - 4);
  box.style.left = `${Math.max(4, left)}px`;
  box.style.top = `${anchor.top > size.height + 10 ? anchor.top - size.height - 6 : anchor.bottom + 6}px`;
}

const hide = () => (box.hidden = true);

for (const type of ["pointerdown", "keydown"]) {
  document.addEventListener(type, () => {
    if (pinned) hide();
    pinned = false;
  }, true);
}
for (const type of ["pointerover", "focusin", "click"]) document.addEventListener(type, show);
document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
document.addEventListener("entaku:dialog", hide);
// A reason must not outlive its cause.
document.addEventListener("entaku:pushed", () => {
  if (!explained?.isConnected || hintOf(explained) !== box.textContent) hide();
});
