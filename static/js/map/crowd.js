// Tokens that share a square may be too small to tell apart, so a tap fans them out at a size for a finger.
// The fan holds copies. Whatever is done to one is done to its token.

import { aiming, pickOf } from "./aim.js";
import { squareNamed } from "./grid.js";
import { all, idOf, kindOf, part, piecesOn } from "./page.js";

const FEWEST = 3;
// In pixels, the narrowest token that can be hit without a fan.
const NARROWEST = { touch: 30, pen: 16, mouse: 16 };
const HOOKS = ["id", "title", "data-unit", "data-at", "data-hint", "data-cursor-on"];

let fanned = null;

const crowdOn = (square) => piecesOn(square).filter((piece) => kindOf(piece) === "unit");

export const tokenBehind = (target) => {
  const id = target.closest("[data-fanned]")?.dataset.fanned;
  return all("[data-unit]").find((token) => idOf(token) === id);
};

/** Says whether the tap on this square was spent on fanning out its crowd. */
export function fanOut(square, pointerType) {
  const crowd = crowdOn(square);
  const small = crowd.some((token) => token.getBoundingClientRect().width < NARROWEST[pointerType]);
  // While a square is being chosen, it does not matter who stands there.
  if (crowd.length < FEWEST || !small || (aiming() && !crowd.some(pickOf))) return false;
  fanned = crowd[0].dataset.at;
  showFan();
  return true;
}

/** Says whether there was a fan to fold. */
export function foldFan() {
  const was = fanned;
  fanned = null;
  part("fan").hidden = true;
  return Boolean(was);
}

function leaf(token) {
  const element = document.createElement("div");
  element.dataset.fanned = idOf(token);
  element.classList.toggle("dim", aiming() && !pickOf(token));
  const copy = element.appendChild(token.cloneNode(true));
  for (const name of HOOKS) copy.removeAttribute(name);
  copy.classList.remove("crowded", "paired", "upper");
  copy.style.setProperty("--size", 1);
  const [name, ...statuses] = (token.dataset.hint ?? token.title).split("\n").map((line, n) => (n ? line.split(" — ")[0] : line));
  element.appendChild(document.createElement("span")).textContent = name;
  element.appendChild(document.createElement("small")).textContent = statuses.join(" · ");
  return element;
}

export function showFan() {
  if (!fanned) return;
  const crowd = crowdOn(squareNamed(fanned));
  if (crowd.length < 2) return foldFan();
  const fan = part("fan");
  fan.replaceChildren(...crowd.map(leaf));
  fan.style.setProperty("--across", crowd.length > 4 ? Math.ceil(crowd.length / Math.ceil(crowd.length / 5)) : crowd.length);
  fan.hidden = false;
  fan.classList.toggle("long", fan.scrollHeight > fan.clientHeight);
  const [view, under] = [part("view"), crowd[crowd.length >> 1]].map((element) => element.getBoundingClientRect());
  const place = (middle, length, room) => `${Math.max(4, Math.min(middle - length / 2, room - length - 4))}px`;
  fan.style.left = place(under.left + under.width / 2 - view.left, fan.offsetWidth, view.width);
  fan.style.top = place(under.top + under.height / 2 - view.top, fan.offsetHeight, view.height);
}
