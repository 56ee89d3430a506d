// The message window. It types one page at a time, and holds it long enough to be read before the next.

export const speech = document.getElementById("speech");
const message = speech.querySelector(".message");
const who = message.querySelector(".who");
const words = message.querySelector(".words");
const [typed, untyped] = words.children;
const next = message.querySelector("[data-speech=next]");
const still = matchMedia("(prefers-reduced-motion: reduce)");

// In milliseconds. A Japanese character says as much as two or three Latin letters.
const TO_TYPE = 14;
const TO_READ = 45;
const TO_NOTICE = 900;
// Beside a map the last line gives its room back after this long.
const TO_LINGER = 12000;
const weight = (text) => text.length + 1.5 * (text.match(/[^\0-\u2e7f]/g)?.length ?? 0);

let waiting = [];
let page = null;
let timer;

/** `onShow` runs as the line's turn comes. With `atOnce` it is old news: it replaces what is shown, and waits. */
export function tell(line, onShow, atOnce) {
  const pages = line.text.split(/\n\s*\n/).map((text) => ({ line, text: text.trim(), onShow, atOnce }));
  // Whoever has been left to turn old pages by hand is not kept from the talk.
  if (atOnce || page?.atOnce) [waiting, page] = [[], null];
  waiting.push(...pages);
  if (page) tick();
  else turn();
}

export function clearPages() {
  clearTimeout(timer);
  [waiting, page] = [[], null];
  speech.hidden = true;
}

function turn() {
  page = { ...waiting.shift(), since: performance.now() };
  page.letters = [...page.text];
  page.typing = page.atOnce || still.matches ? 0 : weight(page.text) * TO_TYPE;
  speech.hidden = false;
  who.textContent = page.line.side === "gm" ? "" : page.line.name;
  message.className = `message side-${page.line.side || "none"}`;
  words.scrollTop = 0;
  page.onShow();
  tick();
}

function tick() {
  clearTimeout(timer);
  const passed = performance.now() - page.since;
  const count = passed >= page.typing ? page.letters.length : Math.floor((page.letters.length * passed) / page.typing);
  // The rest is there but unseen, so that no word jumps to the next line half typed.
  typed.textContent = page.letters.slice(0, count).join("");
  untyped.textContent = page.letters.slice(count).join("");
  next.hidden = !waiting.length;
  if (count < page.letters.length) return (timer = setTimeout(tick, 30));
  if (page.atOnce) return;
  const reading = TO_NOTICE + weight(page.text) * TO_READ;
  if (!waiting.length) return (timer = speech.closest(".right") && setTimeout(clearPages, reading + TO_LINGER));
  // The more lines that wait, the less each lingers, so the window never falls far behind the log.
  const behind = new Set(waiting.map(({ line }) => line).filter((line) => line !== page.line)).size;
  timer = setTimeout(turn, reading / Math.max(1, behind) - passed);
}

message.addEventListener("click", ({ target }) => {
  if (target.dataset.speech === "close") return clearPages();
  if (untyped.textContent) page.typing = 0;
  else if (waiting.length) return turn();
  tick();
});
