// Mouse, pen and touch. The pointer is captured by the viewport, which the server never swaps.

import { closeSheet } from "../acts.js";
import { markOn, pickOf, showRoute } from "./aim.js";
import { isPhone, pan, toBoard, zoom } from "./camera.js";
import { placing } from "./carry.js";
import { fanOut, foldFan, tokenBehind } from "./crowd.js";
import * as grid from "./grid.js";
import { gripOn, map, part, PIECE, trace } from "./page.js";
import { ping } from "./pings.js";
import { tool } from "./tools.js";

const SLOP = { mouse: 4, pen: 6, touch: 9 };
const LONG_PRESS = 650;

const fingers = new Map();
let press = null;
// A gesture that goes on with no button held: a tray item waiting for its square, or one begun by keyboard.
let pending = null;

const strayed = (event, from) =>
  Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) > (SLOP[event.pointerType] ?? 4);

export const pendingGesture = () => pending;

export function setPending(gesture) {
  pending = gesture;
}

function release() {
  clearTimeout(press?.timer);
  press = null;
  map.classList.remove("busy");
}

// Whether there was anything to cancel.
export function cancelGesture() {
  const gesture = press?.gesture ?? pending;
  gesture?.cancel();
  pending = null;
  release();
  return foldFan() || Boolean(gesture);
}

function down(event) {
  part("view").setPointerCapture(event.pointerId);
  map.classList.remove("keyed");
  fingers.set(event.pointerId, event);
  if (fingers.size > 1) {
    press?.gesture?.cancel();
    return release();
  }
  const fanned = tokenBehind(event.target);
  // A press beside a fan folds it, and chooses nothing.
  const panOnly = event.button !== 0 || (!fanned && foldFan());
  const point = fanned ? grid.centre(grid.squareNamed(fanned.dataset.at)) : toBoard(event);
  press = { event, point, target: fanned ?? event.target, panOnly, fanned };
  if (map.dataset.tool === "move" && !pending && !press.panOnly && !press.target.closest(PIECE)) {
    const square = grid.squareAt(press.point);
    if (grid.onBoard(square) && !markOn(square)) press.timer = setTimeout(() => (release(), ping(square)), LONG_PRESS);
  }
}

function pinch(before, event) {
  const other = [...fingers.values()].find((finger) => finger.pointerId !== event.pointerId);
  const span = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
  pan((event.clientX - before.clientX) / 2, (event.clientY - before.clientY) / 2);
  const between = { clientX: (event.clientX + other.clientX) / 2, clientY: (event.clientY + other.clientY) / 2 };
  zoom(span(event) / span(before), between);
}

function hover(event) {
  if (event.target.closest(".map-fan")) return;
  const point = toBoard(event);
  if (pending) return pending.move(point);
  const square = grid.squareAt(point);
  const inside = grid.onBoard(square);
  if (map.dataset.tool !== "move") {
    const edge = inside && tool().edges && grid.edgeNear(point);
    return trace("hover", edge ? grid.edgePath(edge) : "");
  }
  const piece = event.target.closest(PIECE);
  const lit = inside && markOn(square)?.act;
  trace("hover", lit ? grid.squarePath(square) : "");
  showRoute(lit && square);
  const grabs = piece && !pickOf(piece) && gripOn(piece) !== undefined;
  part("view").dataset.cursor = grabs ? "grab" : piece || lit ? "pointer" : "";
}

function moved(event) {
  const before = fingers.get(event.pointerId);
  if (!before) return hover(event);
  fingers.set(event.pointerId, event);
  if (fingers.size > 1) return pinch(before, event);
  if (!press) return;
  if (!press.dragging) {
    if (!strayed(event, press.event) || (press.fanned && event.pointerType === "touch" && part("fan").matches(".long"))) return;
    clearTimeout(press.timer);
    press.dragging = true;
    foldFan();
    press.gesture = press.panOnly || pending ? null : tool().drag?.(press.point, press.target, event);
    map.classList.add("busy");
    if (!press.gesture) return pan(event.clientX - press.event.clientX, event.clientY - press.event.clientY);
  }
  if (press.gesture) press.gesture.move(toBoard(event));
  else pan(event.clientX - before.clientX, event.clientY - before.clientY);
}

function up(event) {
  fingers.delete(event.pointerId);
  if (!press) return;
  const { gesture, dragging, panOnly, point, target, fanned } = press;
  release();
  if (event.type === "pointercancel") gesture?.cancel();
  else if (gesture) gesture.end(toBoard(event));
  else if (dragging || panOnly) return;
  else if (pending) finishPending(point);
  else if (fanned || map.dataset.tool !== "move" || !fanOut(grid.squareAt(point), event.pointerType)) {
    foldFan();
    tool().tap(point, target, event, fanned);
  }
}

export function finishPending(point) {
  const gesture = pending;
  pending = null;
  gesture.end(point);
}

function wheel(event) {
  if (event.target.closest(".map-fan.long")) return;
  event.preventDefault();
  foldFan();
  const unit = event.deltaMode ? 30 : 1;
  // A touchpad scrolls sideways too, and its pinch arrives as a wheel with Ctrl.
  if (event.deltaX && !event.ctrlKey) return pan(-event.deltaX * unit, -event.deltaY * unit);
  zoom(Math.exp(-grid.clamp(event.deltaY * unit * (event.ctrlKey ? 5 : 1), -150, 150) / 600), event);
}

// A tray item is dragged to its square, or clicked and then its square.
function watchTray() {
  let grabbed = null;
  const begin = (source) => {
    cancelGesture();
    pending = placing(source);
    if (source.closest("dialog:modal") || isPhone()) closeSheet();
    document.dispatchEvent(new Event("map:wanted"));
  };
  document.addEventListener("pointerdown", (event) => {
    const source = event.target.closest("[data-place]");
    grabbed = source && event.button === 0 && event.pointerType !== "touch" ? { source, event } : null;
  });
  document.addEventListener("pointermove", (event) => {
    if (!grabbed || !(grabbed.dragging || strayed(event, grabbed.event))) return;
    if (!grabbed.dragging) {
      grabbed.dragging = true;
      begin(grabbed.source);
    }
    pending?.move(toBoard(event));
  });
  document.addEventListener("pointerup", (event) => {
    const dropped = grabbed?.dragging && pending;
    grabbed = null;
    if (!dropped) return;
    if (part("view").contains(document.elementFromPoint(event.clientX, event.clientY))) finishPending(toBoard(event));
    else cancelGesture();
  });
  document.addEventListener("dragstart", (event) => event.target.closest?.("[data-place]") && event.preventDefault());
  document.addEventListener("click", (event) => {
    const source = event.target.closest("[data-place]");
    if (!source) return;
    begin(source);
    if (event.detail === 0) map.dispatchEvent(new Event("map:keyed"));
  });
}

export function watchPointer() {
  const view = part("view");
  view.addEventListener("pointerdown", down);
  view.addEventListener("pointermove", moved);
  view.addEventListener("pointerup", up);
  view.addEventListener("pointercancel", up);
  view.addEventListener("pointerleave", () => press || map.classList.contains("keyed") || trace("hover"));
  view.addEventListener("wheel", wheel, { passive: false });
  view.addEventListener("contextmenu", (event) => event.preventDefault());
  watchTray();
}
