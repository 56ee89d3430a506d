// The last move and the last attack, left on the map until the next, with what each target got.

import { apart, centre, linePath, squareNamed, squarePath } from "../map/grid.js";
import { ATTACKS, outcome, words } from "./facts.js";
import { add, animate } from "./timeline.js";

const SVG = "http://www.w3.org/2000/svg";
const circle = ([x, y], r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

function arrow(from, to) {
  const far = apart(from.at, to.at);
  const [x, y] = [0, 1].map((axis) => (to.at[axis] - from.at[axis]) / far);
  const back = (length, aside = 0) => [to.at[0] - x * length - y * aside, to.at[1] - y * length + x * aside];
  const tip = to.size / 2 + 0.08;
  if (far < tip + from.size / 2 + 0.15) return far ? linePath([from.at, to.at]) : "";
  return linePath([from.at, back(tip)]) + linePath([back(tip + 0.16, 0.11), back(tip), back(tip + 0.16, -0.11)]);
}

export class Trail {
  #move;
  #attack;
  #drawn = "";
  #parts = [];

  note(facts, cast) {
    for (const fact of facts) {
      const [{ kind, unit, line }, attack] = [fact, this.#attack];
      const another = (kind === "walk" || kind === "leap") && (unit !== attack?.unit || attack.results.size > 0);
      if (kind === "end") this.#move = this.#attack = undefined;
      else if (kind === "walk") this.#move = fact;
      else if (kind === "leap") this.#move = undefined;
      else if (ATTACKS.includes(kind)) {
        // Another blow of the same action, or another of its targets.
        const continues = attack?.open && attack.unit === unit && (line.matches(".line-row") || !fact.squares.length && attack.seq === line.dataset.seq);
        if (!continues) this.#attack = { ...fact, seq: line.dataset.seq, results: new Map(), stood: new Map(), open: true };
        else attack.targets = [...attack.targets, ...fact.targets];
      } else if (line.matches(".line-heading") || (kind && line.matches(".line-title"))) {
        if (attack) attack.open = false;
      } else if (attack?.open && kind === "critical" && unit === attack.unit) attack.critical = true;
      else if (attack?.open && (kind === "miss" || kind === "hurt") && unit !== attack.unit) {
        const critical = attack.critical && kind === "hurt" ? `${words.critical}: ` : "";
        attack.results.set(unit, [...(attack.results.get(unit) ?? []), critical + outcome(fact)]);
        if (attack.targets.length === 1) attack.critical = false;
      } else continue;
      // An attacker may still close in, but any other move leaves the blow behind.
      if (!another) this.#pin(cast);
    }
  }

  #pin(cast) {
    const attack = this.#attack;
    for (const id of attack?.open ? [attack.unit, ...attack.targets, ...attack.results.keys()] : []) attack.stood.set(id, cast.place(id).square);
  }

  /** What no longer fits the board, as after an undo or a drag, is left out. With `late` it waits for the show. */
  draw(cast, undone, late) {
    const stands = (fact) => fact && !undone?.get(fact.line.dataset.seq);
    const [move, attack] = [this.#move, this.#attack].map((fact) => (stands(fact) ? fact : undefined));
    const way = move?.squares.map((name) => centre(squareNamed(name))) ?? [];
    const walker = way.length > 1 && cast.place(move.unit);
    const paths = { way: "", start: "", area: "", blow: "" };
    const labels = [];
    if (walker && apart(walker.at, way.at(-1)) < 0.6) Object.assign(paths, { way: linePath([...way.slice(0, -1), walker.at]), start: circle(way[0], 0.13) });
    const still = (id) => cast.place(id).square === attack.stood.get(id) && cast.place(id);
    for (const id of new Set(attack ? [...attack.targets, ...attack.results.keys()] : [])) {
      const [from, to] = [still(attack.unit), still(id)];
      if (!to) continue;
      paths.blow += (from ? arrow(from, to) : "") + circle(to.at, to.size * 0.66);
      paths.area = attack.squares.map((name) => squarePath(squareNamed(name))).join("");
      // Above the token's own tags.
      const lift = Number(cast.portrait(id).matches(".active, [data-top]"));
      // In a crowd it lies over the token's name, since above is a neighbour.
      const edge = cast.portrait(id).matches(".upper") ? { y: to.at[1] - to.size / 2, lift: -0.3 } : { y: to.at[1] + to.size / 2, lift: -1.2 };
      const place = cast.portrait(id).matches(".crowded") ? edge : { y: to.at[1] - to.size / 2, lift };
      if (attack.results.has(id)) labels.push({ text: attack.results.get(id).join(" · "), x: to.at[0], ...place });
    }
    const drawn = JSON.stringify([paths, labels]);
    if (drawn === this.#drawn && this.#parts[0]?.isConnected) return;
    this.#drawn = drawn;
    for (const part of this.#parts) part.remove();
    const svg = document.createElementNS(SVG, "svg");
    svg.setAttribute("class", "show-trail");
    svg.setAttribute("viewBox", "0 0 1 1");
    svg.style.setProperty("--tone", `var(--show-${attack?.word || "hurt"})`);
    for (const [name, path] of Object.entries(paths)) {
      const element = svg.appendChild(document.createElementNS(SVG, "path"));
      element.setAttribute("class", name);
      element.setAttribute("d", path);
    }
    // Under the tokens.
    (cast.real.values().next().value?.parentElement ?? cast.board.lastElementChild).before(svg);
    this.#parts = [svg, ...labels.map((label) => add(cast.board, "show-result", label))];
    for (const part of this.#parts) {
      part.ariaHidden = true;
      if (late) animate(part, { opacity: [0, 1] }, 250, { after: part === svg ? 0 : 800, fill: "backwards" });
    }
  }
}
