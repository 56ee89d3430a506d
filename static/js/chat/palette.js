// The speaker's palette above the chat box: all of it when opened, or the lines that match what is being typed.

import { request } from "../scene.js";

const MOST_SUGGESTIONS = 5;
const list = document.getElementById("palette");
const toggle = document.getElementById("palette-toggle");
const fold = (text) => text.normalize("NFKC").toLowerCase();

export class Palette {
  #box;
  #unit;
  #html = "";
  #open = false;

  constructor(box, speak) {
    this.#box = box;
    box.addEventListener("input", () => this.suggest());
    box.addEventListener("focus", () => this.#load());
    let editing = false;
    document.addEventListener("entaku:dialog", () => {
      if (editing) this.#load();
      editing = Boolean(document.querySelector("#sheet [name=palette]"));
    });
    toggle.addEventListener("click", () => {
      toggle.ariaExpanded = this.#open = !this.#open;
      this.suggest();
      this.#load();
    });
    list.addEventListener("click", ({ target }) => {
      const line = target.closest(".palette-line")?.firstElementChild;
      if (!line) return;
      const borrowed = Boolean(target.closest("[data-borrow]"));
      if (!borrowed) speak(line.textContent);
      if (borrowed || !this.#open) {
        box.value = borrowed ? line.textContent : "";
        box.focus();
        this.suggest();
      }
    });
    list.addEventListener("keydown", (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const lines = this.#shown;
      (lines[Math.max(0, lines.indexOf(event.target) + step)] ?? box).focus();
    });
  }

  get #shown() {
    return list.hidden ? [] : [...list.querySelectorAll(":not([hidden]) > [data-line]")];
  }

  use(unit) {
    if (unit === this.#unit) return;
    this.#unit = unit;
    toggle.hidden = !unit;
    this.#draw("");
    if (this.#open) this.#load();
  }

  /** Moves the focus from the box into the list, if it shows any line. */
  enter() {
    const last = this.#shown.at(-1);
    last?.focus();
    return Boolean(last);
  }

  suggest() {
    const typed = fold(this.#box.value.trim());
    let room = this.#open ? Infinity : typed.length > 1 ? MOST_SUGGESTIONS : 0;
    for (const row of list.children) {
      const text = row.matches(".palette-line") && fold(row.firstElementChild.textContent);
      const fits = text && text.includes(typed) && (this.#open || text !== typed) && room-- > 0;
      row.hidden = !(fits || (!text && this.#open));
    }
    list.hidden = !list.querySelector(":scope > :not([hidden])");
  }

  async #load() {
    const unit = this.#unit;
    const response = unit && (await request(`palette?unit=${encodeURIComponent(unit)}`).catch(() => null));
    const html = response?.ok && (await response.text());
    if (html && unit === this.#unit) this.#draw(html);
  }

  #draw(html) {
    if (html !== this.#html) list.innerHTML = this.#html = html;
    this.suggest();
  }
}
