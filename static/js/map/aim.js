// The lit squares and the picks of the open card. templates/map/marks.html hands them over.

import { perform } from "../acts.js";
import { centre, linePath, nameOf, squareNamed, squarePath } from "./grid.js";
import { all, keyOf, map, PIECE, trace } from "./page.js";

const KINDS = ["range", "far", "reach", "area", "path"];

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
  picks = new Map(offered.map(([key, act, chosen]) => [key, { act, chosen }]));
  for (const kind of map ? KINDS : []) {
    const squares = listed.filter((mark) => mark[1] === kind).map(([square]) => squareNamed(square));
    trace(`lit-${kind}`, squares.map(squarePath).join(""));
  }
  return true;
}

export function showPicks() {
  for (const element of all(picks.size ? `#grid :is(${PIECE}), [data-face]` : "[data-pickable]", document)) {
    const pick = element.dataset.face ? pickOfFace(element) : pickOf(element);
    element.toggleAttribute("data-pickable", Boolean(pick));
    element.toggleAttribute("data-chosen", Boolean(pick?.chosen));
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
