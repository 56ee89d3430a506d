// The fight, acted out from the facts on the log's lines. All that does the acting is fetched once the table is up.

const KEY = "entaku.show";
const choice = document.getElementById("show");
let director;
let asked = false;
// The log's news, until the push that brought it has been swapped in whole.
let news = { lines: [], quiet: true };

choice.value = localStorage.getItem(KEY) ?? "full";
choice.addEventListener("change", () => {
  localStorage.setItem(KEY, choice.value);
  director?.stop();
});

/** Takes the log's new lines. With `quiet` they are old news or come with an undo. `undone` is by entry. */
export function watch(lines, quiet, undone) {
  news = { lines: [...news.lines, ...lines].slice(-200), quiet: news.quiet || quiet || document.hidden, undone };
}

/** Acts out a replay's step, if it is a new one. Returns how many milliseconds are left of that. */
export const replayed = () => director?.replay() ?? 0;

function play() {
  if (!director) return;
  director.live(news);
  news = { lines: [], quiet: false, undone: news.undone };
}

async function load() {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: choice.dataset.styles });
  const styled = new Promise((resolve) => (link.onload = resolve));
  document.head.append(link);
  [director] = await Promise.all([import("./director.js"), styled]);
  news.quiet = true;
  play();
}

document.addEventListener("entaku:pushed", () => {
  requestAnimationFrame(play);
  // A tab that is closed or offline meanwhile goes without.
  if (!asked) load().catch(() => {});
  asked = true;
});
