// A cursor that does by keys all that a pointer does. templates/map/keys.html lists them.

import { aiming, markOn, pickOf, showRoute } from "./aim.js";
import { fit, reveal, zoom } from "./camera.js";
import * as grid from "./grid.js";
import { all, announce, gripOn, isGm, map, ownFirst, part, PIECE, piecesOn, put, words } from "./page.js";
import { ping } from "./pings.js";
import { cancelGesture, finishPending, pendingGesture, setPending } from "./pointer.js";
import { applyToSelection, select, selectedPieces } from "./selection.js";
import { chooseTool, tool } from "./tools.js";

const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

let cursor = null;
// Which of a crowd the cursor is on.
let depth = 0;

const placeOf = (piece) => grid.squareNamed(piece.dataset.at);

function pieceUnderCursor() {
  const pieces = piecesOn(cursor);
  return pieces[depth % pieces.length];
}

export function showCursor() {
  const piece = cursor && map.classList.contains("keyed") && pieceUnderCursor();
  for (const other of all("[data-cursor-on]")) other.removeAttribute("data-cursor-on");
  if (piece) piece.toggleAttribute("data-cursor-on", true);
}

function moveCursor(square, piece) {
  cursor = grid.ontoBoard(square);
  const pieces = piecesOn(cursor);
  depth = Math.max(0, piece ? pieces.indexOf(piece) : pieces.findIndex(pickOf));
  map.classList.add("keyed");
  put(part("cursor"), grid.centre(cursor));
  reveal(cursor);
  showCursor();
  if (pendingGesture()) pendingGesture().move(grid.centre(cursor));
  else if (map.dataset.tool === "move") showRoute(cursor);
  const names = [...pieces.slice(depth), ...pieces.slice(0, depth)].map((each) => each.getAttribute("aria-label"));
  announce([grid.nameOf(cursor), markOn(cursor)?.act && words("lit"), ...names].filter(Boolean).join(". "));
}

export function focusMap() {
  const [own] = [...ownFirst(all("[data-unit].active")), ...all("[data-unit]").filter((t) => gripOn(t) !== undefined)];
  part("view").focus({ preventScroll: true });
  const start = aiming() || !cursor ? own : null;
  moveCursor(start ? placeOf(start) : (cursor ?? [0, 0]), start);
}

// Goes through the picks of the open card, or else through every token.
function nextPiece(step) {
  const picks = all(PIECE).filter(pickOf);
  const order = (piece) => placeOf(piece)[1] * 1000 + placeOf(piece)[0];
  const pieces = (picks.length ? picks : all("[data-unit]")).sort((a, b) => order(a) - order(b));
  const next = pieces.at((pieces.indexOf(pieceUnderCursor()) + step) % pieces.length);
  if (next) moveCursor(placeOf(next), next);
}

function grab() {
  if (pendingGesture()) return finishPending(grid.centre(cursor));
  const gesture = tool().drag?.(grid.centre(cursor), pieceUnderCursor());
  setPending(gesture);
  gesture?.move(grid.centre(cursor));
  if (gesture) announce(words("held"));
}

function enter(event) {
  if (pendingGesture() || tool().spans) grab();
  else tool().tap(grid.centre(cursor), pieceUnderCursor(), event);
}

// Acts on one side of the cursor's square: builds there, or opens its door.
function onSide([across, down], event) {
  const other = [cursor[0] + across, cursor[1] + down];
  if (!grid.onBoard(other)) return;
  const point = grid.middle([cursor, other]);
  if (pendingGesture()) return finishPending(point);
  const door = map.querySelector(`[data-door="${grid.edgeName(grid.edgeNear(point))}"]`);
  if (door || map.dataset.tool !== "move") tool().tap(point, door, event);
}

function onSelection(command) {
  const pieces = selectedPieces();
  if (isGm()) applyToSelection(command, pieces.length ? pieces : [pieceUnderCursor()].filter(Boolean));
}

const KEYS = {
  Enter: enter,
  " ": enter,
  g: grab,
  n: (event) => nextPiece(event.shiftKey ? -1 : 1),
  p: () => ping(cursor),
  "+": () => zoom(1.25),
  "=": () => zoom(1.25),
  "-": () => zoom(0.8),
  f: fit,
  d: () => onSelection("duplicate"),
  Delete: () => onSelection("remove"),
  Backspace: () => selectedPieces().length && onSelection("remove"),
};

function keyOnMap(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const arrow = ARROWS[event.key];
  const action = KEYS[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  const showing = map.classList.contains("keyed");
  // After aiming with the pointer, Enter is the page's: it confirms the card.
  if (!(arrow || action) || (action === enter && !showing)) return;
  event.preventDefault();
  const needsCursor = !("+=-f".includes(event.key) || (action && selectedPieces().length));
  if (needsCursor && !showing) focusMap();
  else if (action) action(event);
  else if (event.shiftKey) onSide(arrow, event);
  else moveCursor([cursor[0] + arrow[0], cursor[1] + arrow[1]]);
}

// Escape undoes one thing at a time, and only then reaches the page, which closes the open card.
function escape() {
  if (cancelGesture()) return true;
  if (document.querySelector("dialog:modal")) return false;
  if (selectedPieces().length) select([]);
  else if (map.dataset.tool !== "move") chooseTool("move");
  else return false;
  return true;
}

function keyAnywhere(event) {
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  const typing = event.target.closest?.("input, textarea, select, [contenteditable], dialog:modal");
  const wantsMap = !typing && event.key.toLowerCase() === "m";
  if (wantsMap) focusMap();
  if (wantsMap || (event.key === "Escape" && escape())) {
    event.preventDefault();
    event.stopPropagation();
  }
}

export function watchKeyboard() {
  const view = part("view");
  view.addEventListener("keydown", keyOnMap);
  view.addEventListener("keyup", (event) => event.key === "Tab" && focusMap());
  view.addEventListener("blur", () => (map.classList.remove("keyed"), showCursor()));
  document.addEventListener("keydown", keyAnywhere, true);
  map.addEventListener("map:keyed", focusMap);
}
