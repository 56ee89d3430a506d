// What each kind of fact looks and sounds like, and how long the next must wait for it.

import { apart, centre, squareNamed } from "../map/grid.js";
import * as dice from "./dice.js";
import * as effects from "./effects.js";
import { ATTACKS, outcome, words } from "./facts.js";
import { sound } from "./sounds.js";
import { animate, clock, wait } from "./timeline.js";

const ROLLS = ["roll", "critical", "fumble"];
const CHANGES = ["hurt", "heal", "bane", "boon", "fall", "victory", "hate"];
const pointOf = (name) => centre(squareNamed(name));
const toneOf = ({ kind, word }) => word || kind;

/** One push's facts. `memory.attack` outlasts it, since a question may come between an attack and its result. */
export class Beats {
  // When the dice in the air will have landed.
  #landed = 0;

  constructor(cast, memory, facts, full) {
    Object.assign(this, { cast, memory, facts, full });
  }

  play() {
    for (const [index, fact] of this.facts.entries()) {
      this.later = this.facts.slice(index + 1);
      if (fact.line.matches(".line-heading")) this.memory.attack = undefined;
      else if (fact.line.matches(".line-title") && this.memory.attack?.landed) this.memory.attack = undefined;
      if (!fact.kind) continue;
      if (!ROLLS.includes(fact.kind)) this.#awaitDice();
      this[ATTACKS.includes(fact.kind) ? "attack" : fact.kind]?.(fact, this.cast.figure(fact.unit));
    }
    this.#awaitDice();
    dice.clearTray(900);
    this.cast.settle();
  }

  #awaitDice() {
    clock.at = Math.max(clock.at, this.#landed);
  }

  /** Whether another target of the same blow waits for its result. */
  get #shared() {
    const targets = this.memory.attack?.targets ?? [];
    return targets.length > 1 && this.later.some(({ kind, unit }) => kind === "hurt" && targets.includes(unit));
  }

  #figures(ids) {
    return ids.map((id) => this.cast.figure(id)).filter(Boolean);
  }

  #float(figure, ...what) {
    if (figure) effects.float(this.cast.layer, figure, ...what);
  }

  /** The last thing that happens to a unit leaves it as it is now. */
  #changed(id, after = 0) {
    if (!this.later.some(({ kind, unit }) => unit === id && CHANGES.includes(kind))) this.cast.figure(id)?.change(after);
  }

  #cutIn(kind, ids) {
    const faces = ids.map(this.cast.portrait).filter(Boolean);
    const row = [...document.querySelectorAll("[data-face]")].find(({ dataset }) => ids.length === 1 && dataset.face === ids[0]);
    sound(kind);
    if (!this.full) return this.#float(this.cast.figure(ids[0]), words[kind], kind, true);
    effects.cutIn(this.cast.host, faces, words[kind], row?.querySelector(".unit-name")?.textContent ?? "", kind);
    wait(1150);
  }

  #arrive(figure, id, points, ms, easing) {
    const moves = this.later.filter(({ kind }) => kind === "walk" || kind === "leap");
    if (!moves.some(({ unit }) => unit === id) && apart(figure.goal, points.at(-1)) < 0.6) points[points.length - 1] = figure.goal;
    figure.go(points, ms, easing);
    wait(ms - 150);
    if (!moves.length) this.cast.shuffle(new Set(this.facts.filter(({ kind }) => kind === "walk" || kind === "leap").map(({ unit }) => unit)));
    wait(270);
  }

  walk({ unit, squares }, figure) {
    if (!figure?.go || !squares.length) return;
    const way = squares.map(pointOf);
    // It may have been seen part of the way already, when the move stopped for a question.
    const ahead = way.slice(way.findLastIndex((point) => apart(point, figure.at) < 0.5) + 1);
    if (!ahead.length) return;
    const ms = Math.min(1100, 120 + 170 * ahead.length);
    const steps = Math.min(ahead.length, 6);
    effects.hop(figure, steps, ms);
    for (let step = 1; step <= steps; step++) sound("step", (ms * step) / steps - 40);
    this.#arrive(figure, unit, ahead, ms, "cubic-bezier(.3,.1,.7,.9)");
  }

  leap({ unit, squares }, figure) {
    if (!figure?.go) return;
    sound("leap");
    effects.ring(this.cast.layer, figure, "spell", true);
    animate(figure.body, { transform: ["none", "scale(0, 1.6)", "none"] }, 440, { easing: "ease-in-out" });
    this.#arrive(figure, unit, [pointOf(squares[0])], 440, "steps(2, jump-none)");
  }

  /** It only takes aim. The blow comes after its dice, with the first result. */
  attack(fact, figure) {
    const earlier = this.memory.attack;
    const adds = earlier && !earlier.landed && earlier.unit === fact.unit && !fact.line.matches(".line-title");
    this.memory.attack = { ...fact, targets: [...(adds ? earlier.targets : []), ...fact.targets], armed: true };
    if (this.full && !adds) dice.announce(this.cast.host, fact.line);
    if (figure) effects.swell(figure);
    for (const target of this.#figures(fact.targets)) effects.ring(this.cast.layer, target, "bane", true);
    if (!fact.targets.length && fact.squares.length) this.#blow("");
    else wait(380);
  }

  #area(fact, from) {
    if (fact.squares.length) effects.flash(this.cast.layer, fact.squares.map(pointOf), from ?? pointOf(fact.squares[0]), toneOf(fact));
  }

  #blow(struck) {
    const { attack } = this.memory;
    if (!attack?.armed || (struck && struck === attack.unit) || (attack.landed && !attack.targets.includes(struck))) return;
    Object.assign(attack, { armed: false, landed: true });
    const { layer } = this.cast;
    const [attacker, tone] = [this.cast.figure(attack.unit), toneOf(attack)];
    const targets = this.#figures(attack.targets.length > 1 ? attack.targets : [struck]);
    const aim = targets[0]?.at ?? (attack.squares.length ? pointOf(attack.squares[attack.squares.length >> 1]) : undefined);
    if (!aim) return;
    const flies = attacker && (attack.kind !== "strike" || (attacker.go && apart(attacker.at, aim) > 1.8));
    sound(attack.kind);
    if (flies) {
      const ms = Math.min(460, 200 + 45 * apart(attacker.at, aim));
      effects.lunge(attacker, aim, 0.06);
      wait(140);
      for (const to of attack.squares.length ? [aim] : targets.map(({ at }) => at)) {
        effects.missile(layer, attacker.at, to, attack.kind === "spell" || attack.word ? "orb" : "arrow", tone, ms);
      }
      wait(ms);
    } else {
      if (attacker) effects.lunge(attacker, aim, 0.8);
      for (const target of targets) effects.slash(layer, attacker?.at ?? [0, 0], target, tone, 170);
      wait(220);
    }
    this.#area(attack, aim);
  }

  aid(fact, figure) {
    if (fact.line.matches(".line-title")) this.memory.attack = undefined;
    if (this.full) dice.announce(this.cast.host, fact.line);
    const targets = this.#figures(fact.targets);
    sound("aid");
    if (figure) {
      effects.swell(figure);
      effects.ring(this.cast.layer, figure, toneOf(fact));
      for (const { at } of targets) effects.missile(this.cast.layer, figure.at, at, "orb", toneOf(fact), 380);
    }
    this.#area(fact, figure?.at);
    wait(420);
  }

  roll(fact) {
    // Another swing of the same action.
    if (this.memory.attack?.targets.length === 1) this.memory.attack.armed = true;
    if (!this.full) return;
    const thrown = dice.roll(this.cast.host, fact);
    if (thrown) sound("roll");
    this.#landed = Math.max(this.#landed, clock.at + (thrown ? dice.TUMBLE + 80 : 300) * clock.pace);
    wait(thrown ? 300 : 180);
  }

  critical(fact) {
    this.roll(fact);
    this.#awaitDice();
    this.#cutIn("critical", [fact.unit]);
  }

  fumble(fact, figure) {
    this.roll(fact);
    this.#awaitDice();
    sound("fumble");
    this.#float(figure, words.fumble, "bane");
    wait(350);
  }

  miss(fact, figure) {
    this.#blow(fact.unit);
    sound("miss");
    if (figure) effects.sidestep(figure);
    this.#float(figure, outcome(fact), "miss", true);
    wait(380);
  }

  hurt(fact, figure) {
    this.#blow(fact.unit);
    const harmless = fact.amount === 0;
    sound(harmless ? "guard" : "hurt");
    if (!figure) return;
    const tone = this.memory.attack?.word || "strike";
    effects.ring(this.cast.layer, figure, harmless ? "miss" : tone);
    if (!harmless) {
      effects.sparks(this.cast.layer, figure, tone, 7);
      effects.shake(figure, 0.1);
      figure.drain();
    }
    this.#float(figure, outcome(fact), harmless ? "miss" : "hurt", true);
    this.#changed(fact.unit, 700);
    wait(this.#shared ? 200 : 440);
  }

  heal({ unit, amount }, figure) {
    sound("heal");
    if (!figure) return;
    effects.sparks(this.cast.layer, figure, "heal", 7, true);
    figure.drain();
    this.#float(figure, `+${amount ?? ""}`, "heal", true);
    this.#changed(unit, 700);
    wait(400);
  }

  bane(fact, figure) {
    if (!this.memory.attack?.landed && this.memory.attack?.targets.includes(fact.unit)) this.#blow(fact.unit);
    this.boon(fact, figure);
  }

  boon({ kind, unit, word }, figure) {
    sound(kind);
    if (figure) effects.ring(this.cast.layer, figure, kind, kind === "bane");
    this.#float(figure, word, kind);
    this.#changed(unit, 250);
    wait(300);
  }

  hate({ unit, amount, targets }, figure) {
    this.#float(figure, `${words.hate} ${amount > 0 ? "+" : "−"}${Math.abs(amount)}`, "hate");
    const [giver, taker] = this.#figures(targets);
    if (!taker) return wait(160);
    sound("hate");
    this.#changed(targets[0]);
    effects.toss(this.cast.layer, giver.at, taker.at);
    wait(600);
    effects.ring(this.cast.layer, taker, "hate");
    for (const id of [unit, targets[1]]) this.#changed(id);
    wait(150);
  }

  fall(fact, figure) {
    sound("fall");
    if (!figure) return;
    effects.topple(figure);
    wait(420);
    figure.change();
    effects.ring(this.cast.layer, figure, "miss");
    wait(this.#shared ? -300 : 250);
  }

  victory(fact, figure) {
    this.fall(fact, figure);
    this.#cutIn("victory", fact.targets);
    for (const winner of this.#figures(fact.targets)) effects.hop(winner, 3, 800);
  }

  boss({ unit }, figure) {
    this.#cutIn("boss", [unit]);
    if (!figure) return;
    effects.swell(figure);
    effects.ring(this.cast.layer, figure, "boss");
    wait(300);
  }
}
