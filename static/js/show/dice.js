// A tray at the edge of the stage, where an action is named and its dice are thrown. All is read from the log's lines.

import { add, animate, atEnd, hold, prop, wait } from "./timeline.js";

export const TUMBLE = 620;
const MOST_DICE = 8;
const MOST_ROLLS = 4;
let tray;
// The newest tray's element, which may still be lingering when the next show begins.
let latest;

function textOf(element) {
  const copy = element?.cloneNode(true);
  for (const extra of copy?.querySelectorAll(".dice, small, .unseen") ?? []) extra.remove();
  return copy?.textContent.trim() ?? "";
}

const appear = (element, after = 0) => animate(element, { opacity: [0, 1], transform: ["translateY(8px)", "none"] }, 160, { after, fill: "both" });

export function clearTray(after = 0) {
  if (tray) animate(tray.root, { opacity: [1, 0] }, 160, { after, fill: "forwards" });
  tray = undefined;
}

export function openTray(host, title = "") {
  if (latest?.isConnected) hold(latest, { opacity: 0 });
  const root = (latest = prop(host, "show-tray"));
  root.ariaHidden = true;
  tray = { root, title, rolls: add(root, "show-rolls") };
  if (title) appear(add(root, "show-caption", { text: title }), 120);
  atEnd(() => (tray = undefined));
}

export const announce = (host, line) => openTray(host, textOf(line.querySelector(".what")));

function cube(die, face, pips) {
  // The front, its opposite, and the four between.
  const others = [1, 2, 3, 4, 5, 6].filter((other) => other !== face && other !== 7 - face);
  for (const shown of [face, face > 6 ? 1 : 7 - face, ...others.slice(0, 4)]) {
    if (pips) add(die, "show-side").dataset.pips = shown;
    else add(die, "show-side", { text: shown });
  }
}

/** A die of many sides shows others in passing. */
function gem(die, face, sides) {
  [((face * 7) % sides) + 1, ((face * 3 + 4) % sides) + 1].forEach((passing, n) => {
    animate(add(die, "show-passing", { text: passing }), { opacity: [1, 1] }, TUMBLE * 0.35, { after: TUMBLE * 0.35 * n });
  });
}

function throwDie(parent, face, sides, n, dropped) {
  const flat = sides !== undefined && sides !== 6;
  const holder = add(parent, `show-die${dropped ? " dropped" : ""}`);
  const die = add(holder, flat ? "show-gem" : "show-cube", flat ? { text: face } : {});
  if (flat) gem(die, face, sides);
  else cube(die, face, sides === 6);
  const spin = (turns) => (flat ? `rotate(${-turns * 600}deg)` : `rotateX(${turns * (470 + n * 90)}deg) rotateY(${-turns * (560 - n * 50)}deg) rotateZ(${turns * 100}deg)`);
  animate(die, { transform: [spin(1), spin(0)] }, TUMBLE, { easing: "cubic-bezier(.25,.6,.4,1)", fill: "backwards" });
  animate(holder, [
    { transform: `translate(${-60 + n * 8}px, -56px) scale(1.35)`, easing: "ease-in" },
    { transform: "translate(-18px, 0)", offset: 0.36, easing: "ease-out" },
    { transform: `translate(-8px, ${-15 - (n % 2) * 6}px)`, offset: 0.58, easing: "ease-in" },
    { transform: "translate(-2px, 0)", offset: 0.8 },
    { transform: "none" },
  ], TUMBLE, { fill: "backwards" });
}

/** Returns how many dice there are: of an enemy's roll a player may have only the total. */
export function roll(host, { line, kind, amount: sides, faces }) {
  const crowded = tray?.rolls.childElementCount === MOST_ROLLS;
  // Its dice are read before they are swept away.
  if (crowded) wait(TUMBLE + 150);
  if (!tray || crowded) openTray(host, tray?.title);
  const shown = [...line.querySelectorAll(".die")];
  const dice = (faces.length ? faces : shown.map((die) => die.textContent)).slice(0, MOST_DICE);
  const box = add(tray.rolls, `show-roll ${kind}`, { text: textOf(line.querySelector(".what")) });
  const row = add(box, "show-faces");
  appear(box);
  dice.forEach((face, n) => throwDie(row, Number(face), sides, n, shown[n]?.matches("s")));
  const total = textOf(line.querySelector(".outcome"));
  if (total) appear(add(row, "show-total", { text: shown.length > MOST_DICE ? `… ${total}` : total }), dice.length ? TUMBLE * 0.8 : 0);
  return dice.length;
}
