// Who acts. The page already shows how things ended, so on a map a puppet stands in for each token, which stays
// unseen where it really is and takes clicks as ever. Without a map the faces themselves act.

import { add, animate, atEnd, hold, prop } from "./timeline.js";

const FIELD_CELL = 72;
// A copy must not pass for its token.
const HOOKS = ["id", "title", "role", "aria-label", ...["unit", "still", "at", "hint", "pickable", "chosen", "selected", "cursor-on"].map((name) => `data-${name}`)];
const number = (element, name) => Number(element?.style.getPropertyValue(`--${name}`) ?? 0);
const idOf = ({ dataset }) => dataset.unit ?? dataset.still;
const tokensIn = (root) => new Map([...root.querySelectorAll(".map-token:is([data-unit], [data-still]):not(.map-ghost *)")].map((token) => [idOf(token), token]));
const placeOf = (token) => ({ at: [number(token, "x"), number(token, "y")], size: number(token, "size") });

export const shift = ([x, y]) => `translate(calc(${x} * var(--cell)), calc(${y} * var(--cell)))`;

/** The part of a bar between two shares stays as it was until this beat. */
function drain(gauge, from, to) {
  if (!gauge || from === to) return;
  const strip = prop(gauge, `show-drain${to > from ? " filling" : ""}`, { from: Math.min(from, to), to: Math.max(from, to) });
  animate(strip, { transform: ["scaleX(1)", "scaleX(0)"] }, 550, { after: 120, fill: "both", easing: "ease-in-out" });
}

class Puppet {
  constructor(layer, token) {
    Object.assign(this, placeOf(token), { share: number(token, "share") });
    this.root = add(layer, "show-puppet");
    this.root.style.transform = this.#standing(this.at, this.size);
    this.body = add(this.root, "show-body");
    this.#wear(token);
  }

  #standing = (at, size) => `${shift(at)} scale(${size})`;

  #wear(token) {
    const copy = token.cloneNode(true);
    for (const name of HOOKS) copy.removeAttribute(name);
    for (const name of ["--x", "--y"]) copy.style.setProperty(name, 0);
    this.look = add(this.body, "show-look", { size: number(token, "size") });
    this.look.append(copy);
    this.token = token;
  }

  /** `final` is its token as it is now. Whose turn it is never lags behind, or two would show it at once. */
  follow(final) {
    this.final = final;
    for (const worn of this.body.querySelectorAll(".map-token")) worn.classList.toggle("active", Boolean(final?.matches(".active")));
    return this;
  }

  /** From this beat on it looks as it does now. */
  change(after = 0) {
    const old = this.look;
    if (!this.final || this.final.isEqualNode(this.token)) return;
    this.#wear(this.final);
    this.look.style.opacity = 0;
    hold(this.look, { opacity: 1 }, after);
    hold(old, { opacity: 0 }, after);
  }

  go(points, ms, easing = "ease-in-out") {
    const [from, to] = [this.size, this.final ? placeOf(this.final).size : this.size];
    const transform = [this.at, ...points].map((at, step) => this.#standing(at, step < points.length ? from : to));
    animate(this.root, { transform }, ms, { fill: "forwards", easing });
    [this.at, this.size] = [points.at(-1), to];
  }

  get goal() {
    return this.final ? placeOf(this.final).at : this.at;
  }

  drain() {
    const gauge = this.look.querySelector(".map-gauge");
    if (!gauge || !this.final) return;
    const share = number(this.final, "share");
    // An earlier change to this bar may still be playing, and its strip covers that part.
    if (share > this.share || share < number(gauge.parentNode, "share")) gauge.parentNode.style.setProperty("--share", share);
    drain(gauge, this.share, share);
    this.share = share;
  }

  settle() {
    if (String(this.goal) !== String(this.at)) this.go([this.goal], 180);
    this.change(450);
    if (!this.final) hold(this.root, { opacity: 0 }, 450);
  }
}

export class MapCast {
  #now = new Map();
  #before = new Map();
  #puppets = new Map();
  #layer;

  /** Notes how the tokens stand after a push. */
  look(host) {
    this.host = host;
    this.board = host.querySelector(".map-board");
    this.real = tokensIn(this.board);
    this.#before = this.#now;
    this.#now = new Map([...this.real].map(([id, token]) => [id, token.isEqualNode(this.#before.get(id) ?? null) ? this.#before.get(id) : token.cloneNode(true)]));
    for (const [id, puppet] of this.#puppets) puppet.follow(this.#now.get(id));
  }

  get layer() {
    if (!this.#layer?.isConnected) {
      this.#layer = prop(this.board, "show-layer");
      this.#layer.ariaHidden = true;
    }
    return this.#layer;
  }

  get acting() {
    return this.#puppets.size > 0;
  }

  place = (id) => this.#now.has(id) && { ...placeOf(this.#now.get(id)), square: placeOf(this.#now.get(id)).at.map(Math.floor).join() };
  portrait = (id) => this.#now.get(id) ?? this.#before.get(id);

  figure(id) {
    const token = this.#before.get(id) ?? this.#now.get(id);
    if (token && !this.#puppets.has(id)) {
      this.#puppets.set(id, new Puppet(this.layer, token).follow(this.#now.get(id)));
      const hiding = this.real.get(id)?.animate({ opacity: [0, 0] }, { fill: "both" });
      atEnd(() => {
        hiding?.cancel();
        this.#puppets.delete(id);
      });
    }
    return this.#puppets.get(id);
  }

  /** Those who make room for a walker, or close up behind it. */
  shuffle(walkers) {
    for (const [id, token] of this.#now) {
      const was = this.#before.get(id);
      if (was && !walkers.has(id) && String(placeOf(was).at) !== String(placeOf(token).at)) {
        const puppet = this.figure(id);
        puppet.go([puppet.goal], 200);
      }
    }
  }

  settle() {
    for (const puppet of this.#puppets.values()) puppet.settle();
  }
}

const shareOf = (standee) => parseFloat(standee.querySelector(".gauge > i")?.style.width ?? 0) / 100;

export class FieldCast {
  acting = false;
  #now = new Map();
  #before;
  #layer;

  look(host) {
    this.host = host;
    this.real = new Map([...host.querySelectorAll(".standee[data-face]")].map((standee) => [standee.dataset.face, standee]));
    this.#before = this.#now;
    this.#now = new Map([...this.real].map(([id, standee]) => [id, shareOf(standee)]));
  }

  get layer() {
    if (!this.#layer?.isConnected) {
      this.#layer = prop(this.host, "show-layer", { cell: `${FIELD_CELL}px` });
      this.#follow(this.#layer);
    }
    return this.#layer;
  }

  /** On a phone the stage grows as a card closes, and the standees move from under what is already laid out. */
  #follow(layer) {
    const [id] = this.real.keys();
    const top = () => this.real.get(id)?.getBoundingClientRect().y - this.host.getBoundingClientRect().y;
    const first = top();
    const watcher = new ResizeObserver(() => (layer.style.translate = `0 ${top() - first || 0}px`));
    watcher.observe(this.host);
    atEnd(() => watcher.disconnect());
  }

  portrait = (id) => this.real.get(id)?.querySelector(".face");

  figure(id) {
    const [standee, body] = [this.real.get(id), this.portrait(id)];
    if (!body?.offsetWidth) return;
    const [box, frame] = [body.getBoundingClientRect(), this.layer.getBoundingClientRect()];
    return {
      body,
      at: [(box.x + box.width / 2 - frame.x) / FIELD_CELL, (box.y + box.height / 2 - frame.y) / FIELD_CELL],
      size: body.offsetWidth / FIELD_CELL,
      // A puppet is scaled to its size, and a face is not.
      cell: FIELD_CELL,
      change() {},
      drain: () => {
        drain(standee.querySelector(".gauge"), this.#before.get(id) ?? this.#now.get(id), this.#now.get(id));
        this.#before.delete(id);
      },
    };
  }

  settle() {}
}
