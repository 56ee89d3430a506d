// Moving pieces, and bringing new ones from the tray. What follows the pointer is a copy, which no push disturbs.
// Each function returns a gesture: see tools.js.

import { close, open, perform, send } from "../acts.js";
import { toast } from "../toast.js";
import { markOn, readMarks, showRoute } from "./aim.js";
import { holdStill } from "./camera.js";
import * as grid from "./grid.js";
import { all, gripOn, idOf, isGm, keyOf, kindOf, map, part, PIECE, put, tag, trace, words } from "./page.js";
import { isSelected, selectedPieces } from "./selection.js";

const partsOf = (piece) => all(PIECE).filter((other) => keyOf(other) === keyOf(piece));
const squaresOf = (piece) => piece.dataset.at.split("|").map(grid.squareNamed);

function ghostOf(pieces) {
  const ghost = Object.assign(document.createElement("div"), { className: "map-ghost" });
  for (const piece of pieces.flatMap(partsOf)) {
    const copy = ghost.appendChild(piece.cloneNode(true));
    for (const name of ["id", "data-unit", "data-prop", "data-at"]) copy.removeAttribute(name);
  }
  return part("hand").appendChild(ghost);
}

// The `place` command that shifts a piece as far as from one square to another, if it stays on the board.
function shifting(piece, from, to) {
  const [[x1, y1], [x2, y2]] = [from, to].map(grid.centre);
  const shift = (square) => grid.squareAt(grid.centre(square).map((value, i) => value + (i ? y2 - y1 : x2 - x1)));
  const places = partsOf(piece).map((each) => squaresOf(each).map(shift));
  if (!places.flat().every(grid.onBoard)) return null;
  const names = places.map(grid.edgeName);
  return { do: "place", [kindOf(piece)]: idOf(piece), at: names.length > 1 ? names : names[0] };
}

const wantsFree = (event) =>
  isGm() && (event.altKey || event.shiftKey || map.querySelector("[data-map=free]").ariaPressed === "true");

export function carry(piece, start, event) {
  // The element may be gone by the time of the drop, so what it says is copied now.
  const held = piece.cloneNode();
  const group = isSelected(piece) ? selectedPieces().map((each) => each.cloneNode()) : [held];
  const grip = group.length === 1 && !wantsFree(event) && gripOn(piece);
  const aim = grip?.open && grip;
  const loneEdge = group.length === 1 && held.dataset.at.includes("|") && partsOf(held).length === 1;
  const from = kindOf(held) === "unit" ? squaresOf(held)[0] : grid.squareAt(start);
  const ghost = ghostOf(group);
  ghost.classList.toggle("free", !grip);
  const letGo = holdStill();
  let at = start;
  let over = false;
  const opening = aim && open(aim).then(() => (readMarks(), over || move(at)));

  function move(point) {
    at = point;
    const square = grid.squareAt(point);
    const inside = grid.onBoard(square);
    put(ghost, [point[0] - start[0], point[1] - start[1]]);
    trace("hover", loneEdge ? grid.edgePath(grid.edgeNear(point)) : inside ? grid.squarePath(square) : "");
    const steps = aim ? showRoute(inside && square) : inside && grid.distance(from, square);
    tag(inside && square, inside && [!grip && words("free"), grid.nameOf(square), steps].filter(Boolean).join(" · "));
  }

  async function drop(square) {
    const stays = !grid.onBoard(square) || grid.distance(from, square) === 0;
    if (aim) {
      await opening;
      const act = !stays && markOn(square)?.act;
      if (act) return perform(act);
      close();
      if (!stays) return toast(words(isGm() ? "out-of-reach-gm" : "out-of-reach"));
    }
    if (loneEdge && grid.onBoard(square)) {
      return send({ do: "place", prop: idOf(held), at: grid.edgeName(grid.edgeNear(at)) });
    }
    if (stays) return;
    if (grip?.do) return send({ ...grip, square: grid.nameOf(square) });
    const commands = group.map((each) => shifting(each, from, square));
    if (commands.includes(null)) return toast(words("off-board"));
    for (const command of commands) if (!(await send(command))) break;
  }

  function tidy() {
    over = true;
    showRoute(null);
    trace("hover");
    tag(null);
  }

  return {
    move,
    async end(point) {
      at = point;
      tidy();
      await drop(grid.squareAt(point)).finally(() => (ghost.remove(), letGo()));
    },
    cancel() {
      tidy();
      ghost.remove();
      letGo();
      if (aim) opening.then(close);
    },
  };
}

// A `data-place` command that waits for its square. With `data-on-edge` it takes an edge.
export function placing(source) {
  const command = JSON.parse(source.dataset.place);
  const onEdge = "onEdge" in source.dataset;
  const label = source.getAttribute("aria-label") ?? source.innerText.trim().split("\n")[0];
  map.classList.add("placing");
  part("placing").querySelector("b").textContent = label;

  function cancel() {
    map.classList.remove("placing");
    trace("hover");
    tag(null);
  }

  return {
    cancel,
    move(point) {
      const square = grid.squareAt(point);
      const inside = grid.onBoard(square);
      trace("hover", !inside ? "" : onEdge ? grid.edgePath(grid.edgeNear(point)) : grid.squarePath(square));
      tag(inside && square, inside && `${label} · ${grid.nameOf(square)}`);
    },
    end(point) {
      cancel();
      const square = grid.squareAt(point);
      if (!grid.onBoard(square)) return;
      return send({ ...command, at: onEdge ? grid.edgeName(grid.edgeNear(point)) : grid.nameOf(square) });
    },
  };
}
