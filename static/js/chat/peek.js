// On a phone the log is behind a tab. What is new in it shows by the map for a moment, and marks that tab.
// The gist of an action stays until the next.

import { isSpoken } from "../story/index.js";

const SHOWN_FOR = 6000;
const MOST_LINES = 12;
const GIST_LINES = 3;
const box = document.getElementById("peek");
const tab = document.querySelector(".tabbar [data-tab=log]");
const dot = tab.querySelector(".unread");
const sideways = matchMedia("(min-width: 561px) and (max-width: 899.98px) and (max-height: 499.98px)");
const stage = document.querySelector(".stage");
let timer;

function clear() {
  clearTimeout(timer);
  box.replaceChildren();
}

// A verdict may come long after its roll, and means little without the lines of its card.
function cardAbove(line) {
  const above = [];
  while (line.matches(".line-row, .line-result") && line.previousElementSibling?.matches(".line-title, .line-row, .line-result")) {
    above.unshift((line = line.previousElementSibling));
  }
  return above;
}

// The rolls go first and the action's name last, the oldest of each before the newer.
function shorten(tooLong) {
  const lines = [...box.children];
  const [title, last] = [lines.findLast((line) => line.matches(".line-title")), lines.findLast((line) => line.matches(".line-result")) ?? lines.at(-1)];
  const worth = (line) => (lines.indexOf(line) < lines.indexOf(title) ? 0 : line.matches(".line-row") ? 1 : 2);
  const spare = lines.filter((line) => line !== title && line !== last).sort((one, other) => worth(one) - worth(other));
  for (const line of spare) if (tooLong(line, worth(line))) line.remove();
}

const overflows = () => box.firstElementChild.getBoundingClientRect().top < box.getBoundingClientRect().top - 1;

function keepGist() {
  // A story's stage and a field of standees have no ground to spare.
  const covers = box.parentElement === stage && stage.querySelector("#story:not([hidden]), .panel-stage");
  if (covers || !box.querySelector(".line-title ~ .line-result")) return clear();
  shorten((line, worth) => worth < 2 || box.childElementCount > GIST_LINES);
}

export function peek(lines) {
  if (!lines.length || document.getElementById("log").clientHeight) return;
  dot.hidden = false;
  lines = lines.filter((line) => !isSpoken(line));
  if (!lines.length) return;
  clear();
  box.append(...[...cardAbove(lines[0]), ...lines].slice(-MOST_LINES).map((line) => line.cloneNode(true)));
  // On its side a phone has room beside the map.
  if (sideways.matches) document.querySelector(".dock").prepend(box);
  else stage.append(box);
  // The rest of this push may leave it less room.
  requestAnimationFrame(() => shorten(() => box.firstElementChild && overflows()));
  timer = setTimeout(keepGist, SHOWN_FOR);
}

tab.addEventListener("click", () => {
  dot.hidden = true;
  clear();
});
stage.addEventListener("pointerdown", clear);
sideways.addEventListener("change", clear);
