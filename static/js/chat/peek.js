// On a phone the log is behind a tab. What is new in it shows over the map for a moment, and marks that tab.

import { isSpoken } from "../story/index.js";

const SHOWN_FOR = 6000;
const MOST_LINES = 12;
const box = document.getElementById("peek");
const tab = document.querySelector(".tabbar [data-tab=log]");
const dot = tab.querySelector(".unread");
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

export function peek(lines) {
  if (!lines.length || document.getElementById("log").clientHeight) return;
  dot.hidden = false;
  lines = lines.filter((line) => !isSpoken(line));
  if (!lines.length) return;
  clear();
  box.append(...[...cardAbove(lines[0]), ...lines].slice(-MOST_LINES).map((line) => line.cloneNode(true)));
  timer = setTimeout(clear, SHOWN_FOR);
}

tab.addEventListener("click", () => {
  dot.hidden = true;
  clear();
});
document.querySelector(".stage").addEventListener("pointerdown", clear);
