// The log's two tabs. The socket drops batches of lines into #log-inbox, and they are dealt out from there.

import { watch } from "../show/index.js";
import { hear } from "../story/index.js";
import { openIfHandout } from "./handouts.js";
import { Pane } from "./pane.js";
import { peek } from "./peek.js";

const log = document.getElementById("log");
const inbox = document.getElementById("log-inbox");
const latest = document.getElementById("log-latest");
const buttonOf = (pane) => document.querySelector(`[data-log-tab=${pane.tab}]`);
const panes = [...log.children].map((list) => new Pane(list, log, changed));

let current = panes[0];
let reader;
let newest = -1;
// By entry: whether it is undone. A page of older lines may have been drawn before the news.
const undone = new Map();

export const currentTab = () => current.tab;
export const toLatest = () => current.toLatest();

function changed() {
  latest.hidden = current.following;
  strikeOut();
  for (const { dataset } of log.querySelectorAll("[data-reveals]")) {
    log.querySelector(`[data-seq="${dataset.reveals}"] .reveal`)?.remove();
  }
}

function strikeOut() {
  if (!undone.size) return;
  for (const line of log.querySelectorAll(".line")) {
    const struck = undone.get(line.dataset.seq);
    if (struck) line.setAttribute("role", "deletion");
    else if (struck === false) line.removeAttribute("role");
  }
}

function take(batch) {
  const { from, reader: now = reader } = batch.dataset;
  // After a reconnect the lines on the page stay, unless there is a gap or they were another reader's.
  const fresh = now !== reader || (Boolean(from) && Number(from) > newest + 1);
  if (fresh) {
    for (const pane of panes) pane.restart(from ? Number(from) : null);
    newest = from ? from - 1 : -1;
    undone.clear();
  }
  reader = now;
  const marks = batch.querySelectorAll(":scope > :is([data-undone], [data-redone])");
  for (const { dataset } of marks) undone.set(dataset.undone ?? dataset.redone, "undone" in dataset);
  const lines = [...batch.children].filter((line) => Number(line.dataset.seq) > newest);
  newest = Number(lines.at(-1)?.dataset.seq ?? newest);
  for (const pane of panes) {
    const own = lines.filter((line) => (line.dataset.tab ?? "main") === pane.tab);
    pane.arrive(own);
    if (own.length && !fresh && pane !== current) buttonOf(pane).lastElementChild.hidden = false;
  }
  if (marks.length) strikeOut();
  hear(lines, fresh, undone);
  watch(lines, "reader" in batch.dataset || marks.length > 0, undone);
  if (fresh) {
    for (const line of lines) line.ariaLive = "off";
    current.settle();
  } else lines.forEach(openIfHandout);
  peek(lines, fresh);
}

new MutationObserver(() => {
  for (const batch of [...inbox.children]) {
    batch.remove();
    take(batch);
  }
}).observe(inbox, { childList: true });

for (const pane of panes) {
  buttonOf(pane).addEventListener("click", () => {
    current.show(false);
    current = pane;
    pane.show(true);
    for (const other of panes) buttonOf(other).ariaCurrent = other === pane;
    buttonOf(pane).lastElementChild.hidden = true;
  });
}

log.addEventListener("scroll", () => current.scrolled(), { passive: true });
latest.addEventListener("click", toLatest);
new ResizeObserver(() => current.settle()).observe(log);
