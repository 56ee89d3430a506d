// The lit squares and the picks of the open card. templates/map/marks.html hands them over.

import { perform } from "../acts.js";
import { board, centre, linePath, nameOf, squareNamed, squarePath } from "./grid.js";
import { all, keyOf, map, PIECE, trace } from "./page.js";

const KINDS = ["range", "far", "reach", "safe", "area", "path"];

let marks = new Map();
let picks = new Map();
let source = "";

export const aiming = () => marks.size + picks.size > 0;
export const markOn = (square) => marks.get(nameOf(square));
export const pickOf = (piece) => picks.get(keyOf(piece));

// Whether the cards' marks differ from those last read.
export function readMarks() {
  const cards = [...document.querySelectorAll(".dock [data-marks]")];
  const text = cards.map(({ dataset }) => dataset.marks + dataset.picks).join();
  if (text === source) return false;
  source = text;
  const listed = cards.flatMap((card) => JSON.parse(card.dataset.marks));
  marks = new Map();
  for (const [square, , act, via] of listed) {
    const other = marks.get(square);
    marks.set(square, { act: act ?? other?.act, via: via || other?.via });
  }
  const offered = cards.flatMap((card) => JSON.parse(card.dataset.picks));
  picks = new Map(offered.map(([key, act, chosen, kind]) => [key, { act, chosen, kind }]));
  if (map) light(listed);
  return true;
}

function light(listed) {
  const pathOf = (names) => names.map((name) => squarePath(squareNamed(name))).join("");
  for (const kind of KINDS) trace(`lit-${kind}`, pathOf(listed.filter((mark) => mark[1] === kind).map(([at]) => at)));
  // Dimming the rest tells the lit squares from coloured terrain.
  trace("unlit", marks.size ? `M0 0H${board.width}V${board.height}H0z${pathOf([...marks.keys()])}` : "");
}

export function showPicks() {
  for (const element of all(picks.size ? `#grid :is(${PIECE}), [data-face]` : "[data-pickable]", document)) {
    const pick = element.dataset.face ? pickOfFace(element) : pickOf(element);
    if (pick) element.dataset.pickable = pick.kind;
    else delete element.dataset.pickable;
    element.toggleAttribute("data-chosen", Boolean(pick?.chosen));
  }
}

// What the open card says that a number in a panel will become.
export function showForecasts() {
  const told = new Map(all(".dock [data-foretells]", document).map(({ dataset }) => [dataset.foretells, dataset.value]));
  for (const element of all(told.size ? "[data-foretold]" : "[data-becomes]", document)) {
    const value = told.get(element.dataset.foretold);
    if (value === undefined) delete element.dataset.becomes;
    else element.dataset.becomes = value;
  }
}

const pickOfFace = (face) => face && !face.closest("#sheet, .dock") && picks.get(`unit:${face.dataset.face}`);

export function pickFromPanel(event) {
  const pick = pickOfFace(event.target.closest("[data-face]"));
  if (!pick) return;
  event.preventDefault();
  perform(pick.act);
}

// Draws the way to a lit square, and gives its number of steps.
export function showRoute(square) {
  const route = [];
  for (let name = square && nameOf(square); name && route.length <= marks.size; name = marks.get(name)?.via) {
    route.push(centre(squareNamed(name)));
  }
  trace("route", route.length > 1 ? linePath(route) : "");
  return Math.max(0, route.length - 1);
}
