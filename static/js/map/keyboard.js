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
// Whether something was chosen here since the cursor last moved.
let entered = false;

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
  entered = false;
  const pieces = piecesOn(cursor);
  depth = Math.max(0, piece ? pieces.indexOf(piece) : pieces.findIndex((each) => pickOf(each) && pickOf(each).kind !== "unlikely"));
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

// Goes through the open card's legal targets, or with none through those that a move would reach. With no card,
// through every token.
function nextPiece(step) {
  const ofKind = (kind) => all(PIECE).filter((piece) => pickOf(piece)?.kind === kind);
  const targets = ofKind("").length ? ofKind("") : ofKind("far");
  const order = (piece) => placeOf(piece)[1] * 1000 + placeOf(piece)[0];
  const pieces = (aiming() ? targets : all("[data-unit]")).sort((a, b) => order(a) - order(b));
  const now = pieces.indexOf(pieceUnderCursor());
  const next = pieces.at((now < 0 ? Math.min(step, 0) : now + step) % pieces.length);
  if (next) moveCursor(placeOf(next), next);
  else announce(words("no-target"));
}

function grab(event) {
  if (pendingGesture()) return finishPending(grid.centre(cursor));
  const gesture = tool().drag?.(grid.centre(cursor), pieceUnderCursor(), event);
  setPending(gesture);
  gesture?.move(grid.centre(cursor));
  if (gesture) announce(words("held"));
}

function enter(event) {
  entered = true;
  if (pendingGesture() || tool().spans) grab(event);
  else tool().tap(grid.centre(cursor), pieceUnderCursor(), event);
}

// Enter is the page's, and presses the highlighted button, once there is nothing left to choose at the cursor.
function confirms({ key, shiftKey }) {
  if (key !== "Enter" || shiftKey || pendingGesture() || map.dataset.tool !== "move") return false;
  const piece = pieceUnderCursor();
  const pick = piece && pickOf(piece);
  if (!document.querySelector(".dock .card .buttons > .primary")) return !piece && !markOn(cursor)?.act;
  return entered || (pick ? pick.chosen || pick.kind === "unlikely" : !markOn(cursor)?.act);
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
  if (!(arrow || action) || (action === enter && (!showing || confirms(event)))) return;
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
  const key = event.key.toLowerCase();
  const wantsMap = !typing && (key === "m" || (key === "n" && map.offsetWidth > 0));
  if (wantsMap && (key === "m" || !map.classList.contains("keyed"))) focusMap();
  if (wantsMap && key === "n") nextPiece(event.shiftKey ? -1 : 1);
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
