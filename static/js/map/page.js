// The map's own elements, and what the server has drawn among them.

import { centre, nameOf } from "./grid.js";

export const map = document.getElementById("map");
export const part = (name) => map.querySelector(`.map-${name}`);
export const all = (selector, root = map) => [...root.querySelectorAll(selector)];

export const isGm = () => "gm" in document.getElementById("map-grips").dataset;
export const mySeat = () => document.getElementById("map-grips").dataset.seat;

// The templates hold the words, so that they are translated.
export const words = (name) => part("words").querySelector(`[data-word="${name}"]`).textContent;

export function announce(text) {
  part("status").textContent = text;
}

// A piece is a token, or one square or edge of a prop.
export const PIECE = "[data-unit], [data-prop]";
export const kindOf = (piece) => ("unit" in piece.dataset ? "unit" : "prop");
export const idOf = (piece) => piece.dataset[kindOf(piece)];
export const keyOf = (piece) => `${kindOf(piece)}:${idOf(piece)}`;

export function piecesOn(square) {
  const name = nameOf(square);
  return [...all(`[data-unit][data-at="${name}"]`), ...all(`[data-prop][data-at*="${name}"]`)].filter((piece) =>
    piece.dataset.at.split("|").includes(name),
  );
}

// How this viewer may drag the piece: undefined for not at all, null for freely, or an act. See Grip in view.py.
export function gripOn(piece) {
  const grips = new Map(JSON.parse(document.getElementById("map-grips").dataset.grips));
  if (kindOf(piece) === "unit" && grips.has(idOf(piece))) return grips.get(idOf(piece));
  return isGm() ? null : undefined;
}

// In a game where a whole team acts at once, the viewer's own token matters most.
export const ownFirst = (tokens) => [...tokens.filter(gripOn), ...tokens];

// Draws one of the paths that the server never touches.
export function trace(name, path = "") {
  const element = part(name);
  if (element.getAttribute("d") !== path) element.setAttribute("d", path);
}

export function put(element, [x, y]) {
  element.style.setProperty("--x", x);
  element.style.setProperty("--y", y);
}

export function tag(square, text) {
  const element = part("tag");
  element.hidden = !square;
  if (!square) return;
  put(element, centre(square));
  // Replacing the node would have every :has() rule of the page tried again, on each step of a drag.
  const label = element.firstChild ?? element.appendChild(new Text());
  if (label.data !== text) label.data = text;
}
