// On a phone the log is behind a tab. What is new in it shows by the map for a moment, and marks that tab.
// The gist of the last action that had a result stays until the next, whatever else is logged meanwhile.

import { isSpoken } from "../story/index.js";

const SHOWN_FOR = 6000;
const MOST_LINES = 12;
const GIST_LINES = 4;
const REMEMBERED = 80;
const box = document.getElementById("peek");
const log = document.getElementById("log");
const tab = document.querySelector(".tabbar [data-tab=log]");
const dot = tab.querySelector(".unread");
const sideways = matchMedia("(min-width: 561px) and (max-width: 899.98px) and (max-height: 499.98px)");
const stage = document.querySelector(".stage");
let timer;
// The log's own lines since the viewer last waved the box away.
let recent = [];

const isTitle = (line) => line.matches(".line-title");
const isResult = (line) => line.matches('.line-result, [data-fact^="fall|"], [data-fact^="victory|"]');
const subject = (line) => line.querySelector("[class^=name-]")?.textContent;
// How it ended for each target matters more than how it came to that for one of them.
const isLastWord = (line, lines) => line === lines.findLast((other) => isResult(other) && subject(other) === subject(line));

function clear() {
  clearTimeout(timer);
  recent = [];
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

// The last action with a result, its last results, and the name of whatever was done after it.
function gist() {
  // A story's stage has no ground to spare.
  if (!sideways.matches && stage.querySelector("#story:not([hidden])")) return [];
  const lines = recent.filter((line) => !line.matches("[role=deletion]"));
  const end = lines.findLastIndex(isResult) + 1;
  const start = lines.slice(0, end).findLastIndex(isTitle);
  const since = lines.slice(end).filter(isTitle).slice(-1);
  if (start < 0) return since;
  const results = lines.slice(start, end).filter(isResult);
  const kept = [...results].sort((one, other) => isLastWord(one, results) - isLastWord(other, results)).slice(1 + since.length - GIST_LINES);
  return [lines[start], ...results.filter((line) => kept.includes(line)), ...since];
}

// Earlier actions go first, then rolls, then results, the oldest of each first. The last result and its action stay.
function shorten(tooLong) {
  const lines = [...box.children];
  const last = lines.findLast(isResult) ?? lines.at(-1);
  const title = lines.slice(0, lines.indexOf(last) + 1).findLast(isTitle);
  const worth = (line) => (lines.indexOf(line) < lines.indexOf(title) ? 0 : line.matches(".line-row") ? 1 : isResult(line) ? 2 + isLastWord(line, lines) : 4);
  const spare = lines.filter((line) => line !== title && line !== last).sort((one, other) => worth(one) - worth(other));
  for (const line of spare) if (tooLong()) line.remove();
}

const overflows = () => box.firstElementChild?.getBoundingClientRect().top < box.getBoundingClientRect().top - 1;

function hiddenOfField() {
  const { top, bottom } = box.getBoundingClientRect();
  const worth = (part) => {
    const place = part.getBoundingClientRect();
    return place.bottom < top || place.top > bottom ? 0 : part.matches(".active") ? 10 : part.matches(".standee") ? 1 : 0.5;
  };
  return [...stage.querySelectorAll(".standee, .colours, .thrown")].reduce((sum, part) => sum + worth(part), 0);
}

// A token may be gliding, so its place is worked out and not measured.
function hiddenOfMap() {
  const [grid, { top, bottom }] = [document.getElementById("grid"), box].map((element) => element.getBoundingClientRect());
  const cell = grid.height / document.getElementById("map-floor").dataset.height;
  const worth = (token) => {
    const y = grid.top + token.style.getPropertyValue("--y") * cell;
    return y < top - cell / 3 || y > bottom + cell / 3 ? 0 : token.matches(".active") ? 10 : 1;
  };
  return [...stage.querySelectorAll("[data-unit]:not(.down)")].reduce((sum, token) => sum + worth(token), 0);
}

function fit() {
  if (!box.firstElementChild) return;
  const lines = [...box.children];
  const hasMap = document.getElementById("grid")?.offsetHeight > 0;
  box.classList.remove("above");
  shorten(overflows);
  // A question or a plan may have taken the room beside the map.
  const cramped = overflows() || (hasMap && [...box.children].filter(isResult).length < Math.min(2, lines.filter(isResult).length));
  if (box.parentElement !== stage && cramped) {
    box.replaceChildren(...(hasMap ? lines : []));
    stage.append(box);
    shorten(overflows);
  }
  if (box.parentElement !== stage) return;
  // How much of the fight the box hides.
  const hidden = hasMap ? hiddenOfMap : hiddenOfField;
  const below = hidden();
  box.classList.add("above");
  box.classList.toggle("above", hidden() < below);
}

function show(news = []) {
  const copy = (line) => Object.assign(line.cloneNode(true), { ariaLive: news.includes(line) ? null : "off" });
  box.replaceChildren(...[...gist().filter((line) => !news.includes(line)), ...news].map(copy));
  shorten(() => box.childElementCount > MOST_LINES);
  // On its side a phone has room beside the map.
  if (sideways.matches) document.querySelector(".dock").prepend(box);
  else stage.append(box);
  // The rest of this push may leave it less room.
  requestAnimationFrame(fit);
}

/** With `old` the lines come with a connection, and are no news. */
export function peek(lines, old) {
  if (old) clear();
  if (!lines.length || log.clientHeight) return;
  if (!old) dot.hidden = false;
  lines = lines.filter((line) => !isSpoken(line));
  if (!lines.length) return;
  const news = [...cardAbove(lines[0]), ...lines];
  recent = [...new Set([...recent, ...news])].slice(-REMEMBERED);
  clearTimeout(timer);
  // Someone who opens the page in the middle of a turn has missed what led to it.
  if (old) return requestAnimationFrame(() => (document.querySelector(".stage .active, #prompt.asked") ? show() : clear()));
  show(news);
  timer = setTimeout(show, SHOWN_FOR);
}

tab.addEventListener("click", () => (dot.hidden = true));
stage.addEventListener("pointerdown", clear);
document.addEventListener("entaku:scene", clear);
document.addEventListener("entaku:pushed", () => requestAnimationFrame(fit));
sideways.addEventListener("change", () => show());
new ResizeObserver(() => log.clientHeight && clear()).observe(log);
