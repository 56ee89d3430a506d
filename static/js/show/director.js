// Decides what is acted out and how fast: on the live stage, or in a replay.

import { Beats } from "./beats.js";
import { FieldCast, MapCast } from "./cast.js";
import { ATTACKS, read } from "./facts.js";
import { sound } from "./sounds.js";
import { clock, close, remaining, stop, wait } from "./timeline.js";
import { Trail } from "./trail.js";

export { stop };

// Behind by more than the first, the new show hurries. By more than the second, the old one is dropped for it.
const BEHIND = 1500;
const MOST_BEHIND = 4000;
// More facts than the first go by faster, and of more than the second only the last are played.
const UNHURRIED = 14;
const MOST_FACTS = 30;
const HEARD_ALONE = [...ATTACKS, "miss", "hurt", "heal", "fall", "critical", "boss", "victory"];
const choice = document.getElementById("show");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const stage = document.querySelector(".stage");

class Theatre {
  memory = {};
  trail = new Trail();

  constructor(host) {
    this.cast = host.querySelector(".map-board") ? new MapCast() : new FieldCast();
  }

  show(host, lines, quiet, undone) {
    const { cast, trail } = this;
    const facts = lines.map(read);
    const told = facts.filter(({ kind }) => kind);
    if (told.length && remaining() > MOST_BEHIND && !quiet) stop();
    cast.look(host);
    const plays = !quiet && choice.value !== "off" && (told.length > 0 || cast.acting);
    const seen = plays && !stillness.matches && host.clientHeight > 0;
    const played = told.slice(-MOST_FACTS);
    const pace = choice.value === "brief" ? 0.55 : remaining() > BEHIND ? 0.7 : 1;
    if (plays) Object.assign(clock, { at: remaining(), pace: pace * Math.min(1, UNHURRIED / played.length) });
    if (seen) new Beats(cast, this.memory, facts.slice(Math.max(0, facts.indexOf(played[0]))), choice.value === "full").play();
    else if (plays) listen(played);
    if (!seen && told.length) this.memory = {};
    if (cast.board) {
      trail.note(facts, cast);
      trail.draw(cast, undone, seen);
    }
    if (plays) close();
  }
}

function listen(facts) {
  for (const { kind } of facts.filter(({ kind }) => HEARD_ALONE.includes(kind))) {
    sound(kind);
    wait(300);
  }
}

const theatre = new Theatre(stage);
let rerun;

export function live({ lines, quiet, undone }) {
  if (quiet && !rerun) stop();
  theatre.show(stage, lines, quiet || Boolean(rerun), undone);
}

/** Only a step forward is acted out. */
export function replay() {
  const host = document.querySelector("#sheet[open] .replay-stage");
  if (!host) {
    if (rerun) stop();
    rerun = undefined;
    return 0;
  }
  const step = Number(document.getElementById("replay-step").defaultValue);
  const [again, onward] = [step === rerun?.step, step - 1 === rerun?.step];
  // The dialog has been morphed, which leaves nothing of the last step's show.
  stop();
  rerun = { step, theatre: again || onward ? rerun.theatre : new Theatre(host) };
  const lines = document.querySelectorAll(`.replay-story ${onward ? "hr ~ " : ""}.line:not([role=deletion])`);
  rerun.theatre.show(host, again ? [] : [...lines], !onward);
  return remaining();
}

// Whoever reaches for the board wants it as it is.
stage.addEventListener("pointerdown", stop, true);
stage.addEventListener("keydown", stop, true);
document.getElementById("sheet").addEventListener("close", replay);
