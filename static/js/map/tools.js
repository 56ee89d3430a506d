// What a tap and a drag do with each tool. The pointer and the keyboard both come through here.
//
// `tap(point, target, event)` acts at once. `drag(point, target, event)` gives a gesture, { move(point),
// end(point), cancel() }, or nothing, and then the drag pans the map.

import { open, perform, send, toast } from "../acts.js";
import { pinHint } from "../hints.js";
import { aiming, markOn, pickOf } from "./aim.js";
import { carry } from "./carry.js";
import * as grid from "./grid.js";
import { all, announce, gripOn, idOf, isGm, keyOf, kindOf, map, mySeat, part, PIECE } from "./page.js";
import { tag, trace, words } from "./page.js";
import { ping } from "./pings.js";
import { select, toggleSelected } from "./selection.js";

const MOST_POINTS = 400;
// The piece whose statuses the last tap showed.
let read = "";

const edit = (fields) => send({ do: "board", ...fields });
const squareNear = (point) => grid.ontoBoard(grid.squareAt(point));
const ink = () => map.querySelector("[name=map-ink]:checked").value;
const rounded = ([x, y]) =>
  [grid.clamp(x, 0, grid.board.width), grid.clamp(y, 0, grid.board.height)].map((value) => +value.toFixed(2));

// A gesture that is shown as one path until the server has taken it.
function sketch(path, move, finish) {
  const cancel = () => (trace(path), tag(null));
  return { move, cancel, end: async (point) => (move(point), await finish(point), cancel()) };
}

// Gathers what a stroke passes over. `find(point, tapped)` gives [name, path], or nothing.
function brush(path, find, finish) {
  const drag = (start) => {
    const found = new Map();
    let last = start;
    const move = (point) => {
      for (const each of grid.between(last, point)) {
        const hit = find(each, false);
        if (hit) found.set(...hit);
      }
      last = point;
      trace(path, [...found.values()].join(""));
    };
    move(start);
    return sketch(path, move, () => found.size && finish([...found.keys()]));
  };
  const tap = (point) => {
    const hit = find(point, true);
    return hit && finish([hit[0]]);
  };
  return { drag, tap };
}

function findSquare(point) {
  const square = grid.squareAt(point);
  return grid.onBoard(square) && [grid.nameOf(square), grid.squarePath(square)];
}

// A stroke takes an edge only near its middle, or following a line would also take those that cross it.
function findEdge(point, tapped) {
  const edge = grid.edgeNear(point);
  const near = edge && grid.apart(grid.middle(edge), point) < (tapped ? 0.75 : grid.board.hex ? 0.2 : 0.3);
  return near && [grid.edgeName(edge), grid.edgePath(edge)];
}

function box(finish) {
  const drag = (start) => {
    const corners = (point) => [squareNear(start), squareNear(point)];
    const move = (point) => {
      const [[c1, r1], [c2, r2]] = corners(point);
      const [width, height] = [Math.abs(c2 - c1) + 1, Math.abs(r2 - r1) + 1];
      const hexes = () => grid.block([c1, r1], [c2, r2]).map(grid.squarePath).join("");
      trace("wash", grid.board.hex ? hexes() : `M${Math.min(c1, c2)} ${Math.min(r1, r2)}h${width}v${height}h${-width}z`);
      tag([c2, r2], `${width} × ${height}`);
    };
    return sketch("wash", move, (point) => finish(...corners(point)));
  };
  return { drag, tap: (point) => findSquare(point) && drag(point).end(point) };
}

const squareBrush = (field) => brush("wash", findSquare, (names) => edit({ [field]: names }));
const edgeBrush = (field) => ({ ...brush("plan", findEdge, (names) => edit({ [field]: names })), edges: true });
const squareBox = (field) => box((one, other) => edit({ [field]: `${grid.nameOf(one)}:${grid.nameOf(other)}` }));
const eitherShape = (field) => {
  const shape = () => (map.querySelector("[name=map-brush]").checked ? squareBrush : squareBox)(field);
  return { tap: (point) => shape().tap(point), drag: (point) => shape().drag(point) };
};

function findBuilt(point) {
  const edge = grid.edgeNear(point);
  return edge && grid.apart(grid.middle(edge), point) < 0.28 ? findEdge(point, true) : findSquare(point);
}

function demolish(names) {
  const isEdge = (name) => name.includes("|");
  return edit({ clear: names.filter(isEdge), floor: names.filter((name) => !isEdge(name)) });
}

function findDrawing([x, y]) {
  const { left, top, width } = document.getElementById("grid").getBoundingClientRect();
  const cell = width / grid.board.width;
  const drawing = document
    .elementsFromPoint(left + x * cell, top + y * cell)
    .find((element) => element.dataset.drawing && (isGm() || element.dataset.seat === mySeat()));
  return drawing && [+drawing.dataset.drawing, drawing.getAttribute("d") ?? ""];
}

// A player's token whose turn it is, if the piece is its opponent.
function attackerOf(piece) {
  const side = piece.matches(".side-party") ? ":not(.side-party)" : ".side-party";
  return !isGm() && piece.matches("[data-unit]:not(.down)") && all(`[data-unit].active${side}`).find(gripOn);
}

const move = {
  // A fan has listed its tokens' statuses already.
  tap(point, target, event, fanned) {
    const square = grid.squareAt(point);
    const piece = target?.closest(PIECE);
    const again = fanned || (piece && keyOf(piece) === read);
    read = "";
    const act = (piece && pickOf(piece)?.act) ?? (grid.onBoard(square) ? markOn(square)?.act : null);
    if (act) return perform(act);
    if (piece && isGm() && (event.shiftKey || event.ctrlKey || event.metaKey)) return toggleSelected(piece);
    const door = isGm() && target?.closest("[data-door]");
    if (door) return edit({ ["open" in door.dataset ? "close" : "open"]: [door.dataset.door] });
    if (!piece) return select([]);
    // A near miss while aiming must not replace the card with a sheet.
    if (aiming()) return;
    // A finger cannot hover, so its first tap lists the statuses.
    if (event.pointerType === "touch" && piece.dataset.hint && !again) {
      read = keyOf(piece);
      return pinHint(piece, words("again"));
    }
    const attacker = attackerOf(piece);
    if (attacker) open({ open: "engage", unit: idOf(attacker), target: idOf(piece) });
    else open({ open: kindOf(piece) === "unit" ? "sheet" : "prop", [kindOf(piece)]: idOf(piece) });
  },
  drag(point, target, event) {
    const piece = target?.closest(PIECE);
    if (piece && gripOn(piece) !== undefined) return carry(piece, point, event);
    if (piece && kindOf(piece) === "unit") return sketch("hover", () => {}, () => toast(words("rooted")));
    return null;
  },
};

const selectBox = box((one, other) => {
  const names = new Set(grid.block(one, other).map(grid.nameOf));
  select(all(PIECE).filter((piece) => piece.dataset.at.split("|").every((name) => names.has(name))));
});

function ruler(start) {
  const from = squareNear(start);
  const measure = (point) => {
    const to = squareNear(point);
    const straight = grid.board.hex || grid.board.diagonals;
    trace("route", grid.linePath((straight ? [from, to] : [from, [to[0], from[1]], to]).map(grid.centre)));
    const text = words("distance").replace("#", grid.distance(from, to));
    tag(to, text);
    return text;
  };
  // The measure stays on the map after the drag, since a finger hides it until then.
  return { move: measure, end: (point) => announce(measure(point)), cancel: () => (trace("route"), tag(null)) };
}

function pen(start) {
  const points = [rounded(start)];
  part("pen").dataset.ink = ink();
  const extend = (point) => {
    if (grid.apart(points.at(-1), point) > 0.06) points.push(rounded(point));
    trace("pen", grid.linePath([points[0], ...points]));
  };
  return sketch("pen", extend, () => {
    const every = Math.ceil(points.length / (MOST_POINTS - 1));
    return edit({ draw: { ink: ink(), points: points.filter((_, n) => n % every === 0 || n === points.length - 1) } });
  });
}

async function label(point) {
  const input = map.querySelector("[name=map-label]");
  if (!input.value.trim()) return input.focus();
  if (await edit({ draw: { ink: ink(), text: input.value, points: [rounded(point)] } })) input.value = "";
}

const TOOLS = {
  move,
  select: {
    tap: (point, target) => (target?.closest(PIECE) ? toggleSelected(target.closest(PIECE)) : select([])),
    drag: (point, target, event) =>
      (target?.closest("[data-unit], [data-selected]") ? move : selectBox).drag(point, target, event),
  },
  ruler: { drag: ruler, tap: (point) => ruler(point).cancel(), spans: true },
  ping: { tap: (point) => findSquare(point) && ping(grid.squareAt(point)) },
  pen: { drag: pen, tap: (point) => pen(point).end(point), spans: true },
  label: { tap: label },
  eraser: brush("plan", findDrawing, (ids) => edit({ erase: ids })),
  wall: edgeBrush("walls"),
  door: edgeBrush("doors"),
  window: edgeBrush("windows"),
  solid: squareBrush("solid"),
  entrance: squareBrush("entrance"),
  demolish: brush("plan", findBuilt, demolish),
  fog: eitherShape("fog"),
  reveal: eitherShape("reveal"),
  room: { tap: (point) => findSquare(point) && edit({ reveal_room: findSquare(point)[0] }) },
};

export const tool = () => TOOLS[map.dataset.tool];

export function chooseTool(name) {
  const group = map.querySelector(`[data-options] [data-choose="${name}"]`)?.closest("[data-options]").dataset.options;
  map.dataset.tool = name;
  for (const button of all("[data-choose]")) {
    button.ariaPressed = button.dataset.group ? button.dataset.group === group : button.dataset.choose === name;
  }
  for (const options of all("[data-options]")) options.hidden = options.dataset.options !== group;
  ruler([0, 0]).cancel();
  trace("hover");
}

export function eraseAll() {
  const mine = all("[data-drawing]").filter((drawing) => isGm() || drawing.dataset.seat === mySeat());
  if (mine.length) edit({ erase: mine.map((drawing) => +drawing.dataset.drawing) });
}

export const paintAll = (field) => edit({ [field]: `A1:${grid.nameOf([grid.board.columns - 1, grid.board.rows - 1])}` });
