// The lit squares and the picks of the open card. templates/map/marks.html hands them over.

import { centre, linePath, nameOf, squareNamed, squarePath } from "./grid.js";
import { all, keyOf, PIECE, trace } from "./page.js";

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
  for (const kind of KINDS) {
    const squares = listed.filter((mark) => mark[1] === kind).map(([square]) => squareNamed(square));
    trace(`lit-${kind}`, squares.map(squarePath).join(""));
  }
  return true;
}

export function showPicks() {
  for (const piece of all(picks.size ? PIECE : "[data-pickable]")) {
    const pick = pickOf(piece);
    piece.toggleAttribute("data-pickable", Boolean(pick));
    piece.toggleAttribute("data-chosen", Boolean(pick?.chosen));
  }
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
