// The autopilot's plan, for the GM: a card, and its drawing on the map. It is asked for after the push that calls for it.

import { centre, linePath, squareNamed, squarePath } from "./map/grid.js";
import { map, part, put, trace } from "./map/page.js";
import { request } from "./scene.js";

const place = document.getElementById("plan");
let asked = 0;
let shownFor = "";

const tokenOf = (unit) => map.querySelector(`[data-unit="${CSS.escape(unit)}"]`);
const spotOf = (token) => ["--x", "--y"].map((name) => Number(token.style.getPropertyValue(name)));

function odds([token, percent]) {
  const label = Object.assign(document.createElement("span"), { className: "map-tag", textContent: `${percent}%` });
  put(label, spotOf(token));
  return label;
}

function draw() {
  const { unit = "", path = [], area = [], targets = [] } = JSON.parse(place.firstElementChild?.dataset.drawing ?? "{}");
  const own = tokenOf(unit);
  const way = own ? [spotOf(own), ...path.map((name) => centre(squareNamed(name)))] : [];
  const struck = own ? targets.map(([id, percent]) => [tokenOf(id), percent]).filter(([token]) => token) : [];
  trace("intent-way", way.length > 1 ? linePath(way) : "");
  trace("intent-end", path.length ? squarePath(squareNamed(path.at(-1))) : "");
  trace("intent-area", area.map((name) => squarePath(squareNamed(name))).join(""));
  trace("intent-aim", struck.map(([token]) => linePath([way.at(-1), spotOf(token)])).join(""));
  trace("intent-rings", struck.map(([token]) => ring(token)).join(""));
  part("odds").replaceChildren(...struck.filter(([, percent]) => percent !== null).map(odds));
}

function ring(token) {
  const [[x, y], radius] = [spotOf(token), token.style.getPropertyValue("--size") * 0.5 + 0.06];
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
}

async function show(text) {
  if (text) await htmx.swap({ sourceElement: document.body, target: place, swap: "innerMorph", text });
  else place.replaceChildren();
  if (map) draw();
}

async function update() {
  const wanted = "wanted" in document.getElementById("planning").dataset;
  const moment = wanted ? `${document.getElementById("pulse").dataset.seq} ${location.search}` : "";
  if (moment === shownFor) return;
  shownFor = moment;
  const turn = ++asked;
  if (!wanted) return show("");
  const response = await request("plan", { method: "POST" }).catch(() => null);
  const text = response?.ok ? await response.text() : "";
  if (turn !== asked) return;
  if (!response?.ok) shownFor = "";
  await show(text);
}

document.addEventListener("entaku:pushed", update);
update();
