// Pan and zoom. They live on elements that the server never swaps.

import { board, centre, clamp, columnName } from "./grid.js";
import { map, part } from "./page.js";

// Widths of a square, in pixels.
const LARGEST = 320;
const LARGEST_FIT = 116;
const COMFORTABLE = 56;
const LABELS = 22;

// The board's corner in the viewport, and a square's width, in pixels.
const camera = { x: 0, y: 0, cell: 0 };
let viewport = { width: 0, height: 0 };
let fitted = true;
let drawnCell = 0;
let settling;

export const isPhone = () => matchMedia("(max-width: 899.98px)").matches;

// Grid lines are sharp only a whole number of pixels apart. Very small squares cannot spare the rounding.
const snapped = (cell, round = Math.round) => (cell < 12 ? round(cell * 4) / 4 : round(cell));

export function toBoard({ clientX, clientY }) {
  const box = part("view").getBoundingClientRect();
  return [(clientX - box.left - camera.x) / camera.cell, (clientY - box.top - camera.y) / camera.cell];
}

function fitting() {
  const margin = isPhone() ? 6 : 18;
  const [left, top] = [LABELS + margin, LABELS + margin / 2];
  const [width, height] = [viewport.width - left - margin, viewport.height - top - margin];
  const cell = snapped(clamp(Math.min(width / board.width, height / board.height), 1, LARGEST_FIT), Math.floor);
  return { cell, x: left + (width - board.width * cell) / 2, y: top + (height - board.height * cell) / 2 };
}

function show() {
  const { x, y, cell } = camera;
  part("world").style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${cell / drawnCell})`;
  const [columns, rows] = [part("columns"), part("rows")];
  const pitch = centre([0, 1])[1] - centre([0, 0])[1];
  columns.style.translate = `${x}px ${Math.max(0, y - LABELS)}px`;
  columns.style.width = `${board.columns * cell}px`;
  rows.style.translate = `${Math.max(0, x - LABELS)}px ${y + (centre([0, 0])[1] - pitch / 2) * cell}px`;
  rows.style.height = `${board.rows * pitch * cell}px`;
  clearTimeout(settling);
  if (cell !== drawnCell) settling = setTimeout(redraw, 200);
}

// Panning and zooming only shift and stretch what was last painted. Painting it sharp waits until a zoom is over.
function redraw() {
  const { x, y, cell } = camera;
  drawnCell = camera.cell = snapped(cell);
  const keepMiddle = (corner, room) => room / 2 - ((room / 2 - corner) * drawnCell) / cell;
  [camera.x, camera.y] = [keepMiddle(x, viewport.width), keepMiddle(y, viewport.height)];
  const world = part("world");
  world.classList.add("redrawing");
  world.style.setProperty("--cell", `${drawnCell}px`);
  world.classList.toggle("far", drawnCell < 48);
  world.classList.toggle("remote", drawnCell < 32);
  // Laying it out now keeps the tokens from gliding to their new places.
  world.getBoundingClientRect();
  world.classList.remove("redrawing");
  part("columns").dataset.every = part("rows").dataset.every = cell > 20 ? 1 : cell > 10 ? 2 : cell > 4 ? 5 : 10;
  show();
}

function moveTo(x, y, cell = camera.cell) {
  // Some of the board always stays in sight.
  const keep = Math.min(80, cell * Math.min(board.width, board.height));
  camera.x = clamp(x, keep - board.width * cell, viewport.width - keep);
  camera.y = clamp(y, keep - board.height * cell, viewport.height - keep);
  camera.cell = cell;
  fitted = false;
  show();
}

export function fit() {
  viewport = part("view").getBoundingClientRect();
  Object.assign(camera, fitting());
  fitted = true;
  redraw();
}

export const pan = (across, down) => moveTo(camera.x + across, camera.y + down);

// About a place on the screen, or else the viewport's middle.
export function zoom(factor, about) {
  const middle = [(viewport.width / 2 - camera.x) / camera.cell, (viewport.height / 2 - camera.y) / camera.cell];
  const [x, y] = about ? toBoard(about) : middle;
  const cell = clamp(camera.cell * factor, fitting().cell / 2, LARGEST);
  moveTo(camera.x + x * (camera.cell - cell), camera.y + y * (camera.cell - cell), cell);
}

// Pans no further than it takes to show the square.
export function reveal(square) {
  const [x, y] = centre(square).map((value) => value * camera.cell);
  const margin = camera.cell / 2;
  const left = clamp(camera.x, LABELS + margin - x, viewport.width - margin - x);
  const top = clamp(camera.y, LABELS + margin - y, viewport.height - margin - y);
  if (Math.abs(left - camera.x) + Math.abs(top - camera.y) > 1) moveTo(left, top);
}

// Centres on the square, near enough for a finger. A board that already fits at that size stays as it is.
export function follow(square) {
  if (!viewport.width || (fitted && camera.cell >= 36)) return;
  const cell = Math.max(camera.cell, COMFORTABLE);
  const [x, y] = centre(square);
  const along = (room, length, at) =>
    length * cell + LABELS <= room
      ? (room + LABELS - length * cell) / 2
      : clamp(room / 2 - at * cell, room - length * cell - 6, LABELS);
  moveTo(along(viewport.width, board.width, x), along(viewport.height, board.height, y), cell);
}

export function reshape() {
  const labels = (count, text) =>
    Array.from({ length: count }, (_, n) => Object.assign(document.createElement("span"), { textContent: text(n) }));
  part("columns").replaceChildren(...labels(board.columns, columnName));
  part("rows").replaceChildren(...labels(board.rows, (row) => row + 1));
  fit();
}

export function watchViewport() {
  new ResizeObserver(() => {
    const box = part("view").getBoundingClientRect();
    if (!box.width) return;
    if (fitted) return fit();
    const [wider, taller] = [box.width - viewport.width, box.height - viewport.height];
    viewport = box;
    // While something is being dragged, the board must not slide under it.
    if (!map.classList.contains("busy")) pan(wider / 2, taller / 2);
  }).observe(part("view"));
}

// Stops the board from being fitted again during a drag, when a card opens and the viewport shrinks.
export function holdStill() {
  const wasFitted = fitted;
  fitted = false;
  const { x, y } = camera;
  return () => wasFitted && x === camera.x && y === camera.y && fit();
}
