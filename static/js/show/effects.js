// The strokes that a show is made of. Each starts at the present beat, and places are in squares.

import { apart } from "../map/grid.js";
import { shift } from "./cast.js";
import { add, animate, atEnd, clock, prop } from "./timeline.js";

const OUT = "cubic-bezier(.15,.8,.3,1)";
const FLOATS_FOR = 1400;
let floats = [];

const spot = (layer, kind, [x, y], more) => add(layer, `show-spot show-${kind}`, { x, y, ...more });
const tinted = (tone) => ({ tone: `var(--show-${tone}, #fff)` });
const between = (from, to) => [to[0] - from[0], to[1] - from[1]];
const heading = (from, to) => `rotate(${Math.atan2(to[1] - from[1], to[0] - from[0])}rad)`;
const nudge = (figure, [x, y]) => (figure.cell ? `translate(${x * figure.cell}px, ${y * figure.cell}px)` : shift([x / figure.size, y / figure.size]));

/** Words that come close together in place and time take a row each. */
export function float(layer, { at, size }, text, tone, large = false) {
  if (!floats.length) atEnd(() => (floats = []));
  const now = performance.now() + clock.at;
  // At the top edge there is no room above.
  const up = at[1] < 1 ? -1 : 1;
  let y = at[1] - up * (size / 2 + 0.14);
  const taken = floats.filter((other) => Math.abs(other.x - at[0]) < 1.3 && Math.abs(other.y - y) < 0.6 && now - other.now < FLOATS_FOR * clock.pace);
  const row = [0, 1, 2, 3].find((free) => !taken.some((other) => other.row === free)) ?? 0;
  y = taken[0]?.y ?? y;
  floats.push({ x: at[0], y, now, row });
  const element = spot(layer, `float${large ? " large" : ""}`, [at[0], y], { text, row: row * up, ...tinted(tone) });
  animate(element, [
    { opacity: 0, transform: "translateY(0.5em) scale(0.5)", easing: OUT },
    { opacity: 1, transform: "scale(1.25)", offset: 0.1 },
    { opacity: 1, transform: "translateY(-0.1em)", offset: 0.2 },
    { opacity: 1, transform: "translateY(-0.35em)", offset: 0.8 },
    { opacity: 0, transform: "translateY(-0.8em)" },
  ], FLOATS_FOR);
}

export function ring(layer, { at, size }, tone, inwards = false) {
  const scales = inwards ? ["scale(2.4)", "scale(1.15)", "scale(1.1)"] : ["scale(0.8)", "scale(1.6)", "scale(2)"];
  animate(spot(layer, "ring", at, { size, ...tinted(tone) }), { opacity: [0, 1, 0], transform: scales }, 620, { easing: "ease-out" });
}

/** They fly outwards, or with `rising` drift up. */
export function sparks(layer, { at, size }, tone, count, rising = false) {
  for (let n = 0; n < count; n++) {
    const [turn, far] = [(n + 0.3) / count, size * (0.8 + (n % 3) * 0.22)];
    const across = (turn - 0.5) * size * 1.2;
    const transform = rising
      ? [shift([across, size / 3]), `${shift([across, -far])} scale(0.4)`]
      : [`rotate(${turn}turn) ${shift([size / 4, 0])} scaleX(3)`, `rotate(${turn}turn) ${shift([far, 0])} scaleX(0.6)`];
    animate(spot(layer, "spark", at, tinted(tone)), { opacity: [1, 1, 0], transform }, rising ? 750 : 420, { after: rising ? (n % 3) * 90 : 0, easing: "ease-out" });
  }
}

export function flash(layer, points, middle, tone) {
  for (const point of points) {
    const frames = { opacity: [0, 0.9, 0.55, 0], transform: ["scale(0.4)", "scale(1)", "scale(0.98)", "scale(0.95)"], offset: [0, 0.15, 0.55] };
    animate(spot(layer, "square", point, tinted(tone)), frames, 950, { after: apart(point, middle) * 55 });
  }
}

export function slash(layer, from, { at, size }, tone, after) {
  const turn = `${heading(from, at)} rotate(55deg)`;
  const transform = [`${turn} translateX(-40%) scaleX(0.1)`, `${turn} scaleX(1)`, `${turn} translateX(15%) scale(1, 0.2)`];
  animate(spot(layer, "slash", at, { size, ...tinted(tone) }), { opacity: [1, 1, 0], transform }, 330, { after, easing: "ease-out" });
}

/** An orb leaves a tail. */
export function missile(layer, from, to, kind, tone, ms) {
  for (let n = 0; n < (kind === "orb" ? 4 : 1); n++) {
    const pose = `${heading(from, to)} scale(${1 - n * 0.2})`;
    const frames = { opacity: [1 - n * 0.2, 1 - n * 0.2], transform: [`${shift([0, 0])} ${pose}`, `${shift(between(from, to))} ${pose}`] };
    animate(spot(layer, kind, from, tinted(tone)), frames, ms, { after: n * 28, easing: "cubic-bezier(.4,0,.9,.8)" });
  }
}

export function toss(layer, from, to) {
  const [x, y] = between(from, to);
  const element = spot(layer, "hate", from);
  const transform = [0, 0.25, 0.5, 0.75, 1].map((t) => `${shift([x * t, y * t - 0.3 - 2.6 * t * (1 - t)])} scale(${1 + 2.4 * t * (1 - t)})`);
  animate(element, { opacity: [1, 1], transform }, 600, { easing: "ease-in-out" });
}

export const swell = ({ body }) => animate(body, { transform: ["none", "scale(1.22)", "none"] }, 380, { easing: "ease-in-out" });

/** It draws back, and reaches so far towards the place after 220 ms. */
export function lunge(figure, to, reach) {
  const far = apart(figure.at, to) || 1;
  const along = (length) => nudge(figure, between(figure.at, to).map((part) => (part / far) * length));
  animate(figure.body, [
    { transform: "none", easing: "ease-out" },
    { transform: along(-0.16), offset: 0.28, easing: "ease-in" },
    { transform: `${along(Math.min(reach, far * 0.75))} scale(1.12)`, offset: 0.44, easing: OUT },
    { transform: "none" },
  ], 500);
}

export function shake(figure, strength) {
  const transform = [0, 1, -0.8, 0.5, -0.25, 0].map((part) => `${nudge(figure, [part * strength, 0])} rotate(${part * 9}deg)`);
  animate(figure.body, { transform }, 340);
}

export const sidestep = (figure) => animate(figure.body, { transform: ["none", `${nudge(figure, [0.24, -0.08])} rotate(14deg)`, "none"] }, 420, { easing: OUT });
export const hop = (figure, steps, ms) => animate(figure.body, { transform: ["none", `${nudge(figure, [0, -0.1])} scale(1.08)`, "none"] }, ms / steps, { iterations: steps });

/** It is on its side after 420 ms. */
export function topple(figure) {
  animate(figure.body, [
    { transform: "none", easing: "ease-out" },
    { transform: `${nudge(figure, [0, -0.18])} rotate(-14deg)`, offset: 0.35, easing: "ease-in" },
    { transform: `${nudge(figure, [0, 0.06])} rotate(90deg) scale(0.9)`, opacity: 0.6 },
  ], 420);
}

/** A band across the stage. `faces` are tokens or faces, whose pictures it borrows. */
export function cutIn(host, faces, title, name, tone) {
  const band = prop(host, "show-cut", tinted(tone));
  const [row, caption] = [add(band, "show-portraits"), add(band, "show-title", { text: title })];
  band.ariaHidden = true;
  add(caption, "show-name", { text: name });
  for (const face of faces.slice(0, 5)) {
    const picture = face.querySelector("img") ?? face.querySelector(".glyph");
    if (picture) add(row, `show-portrait${face.matches(".side-party") ? " ours" : ""}`).append(picture.cloneNode(true));
  }
  const offset = [0, 0.14, 0.86];
  const slide = (way) => ({ transform: [70, 2, -2, -50].map((far) => `translateX(${far * way * 3}px)`), offset });
  animate(band, { opacity: [0, 1, 1, 0], transform: [0.1, 1, 1, 0.1].map((open) => `skewY(-3deg) scaleY(${open})`), offset }, 1250);
  animate(row, slide(-1), 1250);
  animate(caption, slide(1), 1250);
}
