// One tab of the log: a window of at most MOST_LINES onto a log of any length.
const MOST_LINES = 400;
const NEAR = 300;

const seqOf = (line) => Number(line?.dataset.seq ?? -1);

export class Pane {
  // Where the next page starts, on each side. Null at the log's first line, and at its live end.
  before = null;
  after = null;
  following = true;
  #loading = false;
  #generation = 0;
  #top = 0;

  constructor(list, scroller, changed) {
    Object.assign(this, { list, scroller, changed, tab: list.dataset.tab });
    this.newest = -1;
  }

  get shown() {
    return !this.list.hidden && this.scroller.clientHeight > 0;
  }

  get #below() {
    return this.scroller.scrollHeight - this.scroller.scrollTop - this.scroller.clientHeight;
  }

  restart(before) {
    this.#generation++;
    this.list.replaceChildren();
    Object.assign(this, { before, after: null, following: true });
  }

  // Lines from the socket. While the reader is far back they are left to be paged in.
  arrive(lines) {
    if (!lines.length) return;
    this.newest = seqOf(lines.at(-1));
    if (this.after !== null) return;
    if (!this.following && this.list.childElementCount >= MOST_LINES) {
      this.after = seqOf(this.list.lastElementChild);
      return;
    }
    this.#append(lines);
    if (this.following) this.#trimOldest();
    this.settle();
  }

  toLatest() {
    if (this.after !== null) this.restart(this.newest + 1);
    this.following = true;
    this.settle();
  }

  show(shown) {
    this.list.hidden = !shown;
    if (shown) this.scroller.scrollTop = this.#top;
    this.settle();
  }

  scrolled() {
    if (!this.shown) return;
    const top = this.scroller.scrollTop;
    // Only the reader moves up: the end may also draw away because the log grew or its box shrank.
    if (this.#below < 24) this.following = this.after === null;
    else if (top < this.#top) this.following = false;
    this.#top = top;
    this.#fill();
  }

  settle() {
    if (!this.shown) return;
    if (this.following) this.scroller.scrollTop = this.scroller.scrollHeight;
    this.#top = this.scroller.scrollTop;
    this.#fill();
  }

  #fill() {
    this.changed();
    if (this.#loading) return;
    if (this.before !== null && this.scroller.scrollTop < NEAR) this.#load("before");
    else if (this.after !== null && this.#below < NEAR) this.#load("after");
  }

  async #load(side) {
    const [generation, from] = [this.#generation, this[side]];
    this.#loading = true;
    const page = await this.#fetch(`${side}=${from}`);
    this.#loading = false;
    if (!page) return;
    if (generation === this.#generation && from === this[side] && this.shown) this.#take(page, side);
    this.settle();
  }

  async #fetch(query) {
    const response = await fetch(`${this.scroller.dataset.url}?tab=${this.tab}&${query}`).catch(() => null);
    if (!response?.ok) return null;
    const holder = document.createElement("template");
    holder.innerHTML = await response.text().catch(() => "");
    return holder.content.firstElementChild;
  }

  #take(page, side) {
    const lines = [...page.children];
    const next = page.dataset.next ? Number(page.dataset.next) : null;
    // A screen reader should hear what is said now, not a page of history.
    for (const line of lines) line.ariaLive = "off";
    if (side === "before") {
      this.#holdingPlace(this.list.firstElementChild, () => this.list.prepend(...lines));
      this.before = next;
      this.#trimNewest();
    } else {
      this.#append(lines);
      // More may have been said while the page was on its way.
      const reached = Number(page.dataset.reached);
      this.after = next ?? (this.newest > reached ? reached : null);
      this.#trimOldest();
    }
  }

  #append(lines) {
    const last = seqOf(this.list.lastElementChild);
    this.list.append(...lines.filter((line) => seqOf(line) > last));
  }

  // A command's lines go or stay together, since a page starts at a whole command.
  #trimOldest() {
    const lines = [...this.list.children];
    if (lines.length <= MOST_LINES) return;
    const kept = (this.before = seqOf(lines.at(-MOST_LINES)));
    this.#holdingPlace(lines.at(-1), () => lines.forEach((line) => seqOf(line) < kept && line.remove()));
  }

  #trimNewest() {
    const lines = [...this.list.children];
    const kept = seqOf(lines[MOST_LINES]);
    if (kept < 0 || kept === seqOf(lines.at(-1))) return;
    this.after = kept;
    lines.forEach((line) => seqOf(line) > kept && line.remove());
  }

  #holdingPlace(anchor, change) {
    const edge = () => anchor?.getBoundingClientRect().bottom ?? 0;
    const was = edge();
    change();
    this.scroller.scrollTop += edge() - was;
  }
}
