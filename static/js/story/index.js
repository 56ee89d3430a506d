// The stage: whoever speaks stands on the scene, over a message window. It is played from the log's own lines, and only
// from those that the server marks with data-stage, which the whole table hears.

import { send } from "../acts.js";
import { acceptDrops } from "../map/uploads.js";
import { showTab } from "../tabs.js";
import { clearFigures, stand } from "./figures.js";
import { clearPages, speech, tell } from "./window.js";

const KEY = "entaku.portraits";
const MOST_KEPT = 60;
const story = document.getElementById("story");
const wanted = document.getElementById("portraits");

let kept = [];
let setting;
let opening;
// What has come since the stage was last set; null if it must be set afresh.
let news = null;

function read(line) {
  const { seq, stage: scene, figure, glyph, picture } = line.dataset;
  const speaker = line.querySelector(".speaker");
  return {
    seq, scene, figure, glyph, picture,
    opens: line.matches(".line-heading"),
    name: speaker?.textContent ?? "",
    side: speaker?.firstElementChild?.className.replace("name-", "") ?? "",
    text: line.querySelector(".said, .what").textContent,
  };
}

/** Takes the log's new lines. With `fresh` they replace all that came before. `undone` is by entry. */
export function hear(lines, fresh, undone) {
  const heard = lines.filter((line) => line.dataset.stage).map(read);
  kept = [...(fresh ? [] : kept), ...heard].slice(-MOST_KEPT);
  for (const line of kept) {
    if (Boolean(line.undone) !== (line.undone = Boolean(undone.get(line.seq)))) news = null;
  }
  if (fresh) news = null;
  news?.push(...heard);
  // The scene itself comes in the same push.
  requestAnimationFrame(play);
}

// Beside a map there is room only for those who have something to show, and for the GM's narration.
const belongs = ({ figure, side, name }) => !story.hidden || (wanted.checked && (figure === "portrait" || side === "extra" || !name));

/** Whether the message window takes this line of the log. */
export const isSpoken = (line) => Boolean(line.dataset.stage) && belongs(read(line));

function present(lines, atOnce) {
  for (const line of lines) {
    if (line.scene !== story.dataset.scene || line.undone) continue;
    if (line.opens) clear();
    else if (belongs(line)) tell(line, () => stand(line), atOnce);
  }
}

function clear() {
  clearPages();
  clearFigures();
}

function play() {
  const now = `${story.dataset.scene} ${story.hidden}`;
  const moved = now !== setting;
  if (moved) move();
  if (moved || !news || opening !== story.dataset.opening) {
    clear();
    const past = kept.filter((line) => line.scene === story.dataset.scene && !line.undone && !news?.includes(line));
    const since = past.slice(past.findLastIndex((line) => line.opens) + 1);
    if (since.length) present(story.hidden ? [] : since, true);
    else if (story.dataset.opening) tell({ name: "", text: story.dataset.opening }, () => {}, true);
  }
  present(news ?? [], false);
  [setting, opening, news] = [now, story.dataset.opening, []];
}

// Beside a map it has room of its own above the log, so the map is neither covered nor shifted.
function move() {
  if (story.hidden) return document.querySelector(".right").prepend(speech);
  story.after(speech);
  if (document.body.dataset.tab === "side") showTab(document.querySelector(".tabbar").firstElementChild);
}

wanted.checked = localStorage.getItem(KEY) !== "off";
wanted.addEventListener("change", () => {
  localStorage.setItem(KEY, wanted.checked ? "on" : "off");
  if (story.hidden) clearPages();
});
document.addEventListener("entaku:pushed", () => requestAnimationFrame(play));
const isGm = () => document.body.dataset.role === "gm";
acceptDrops(story, "uploads?kind=backdrop", isGm, ({ id }) => send({ do: "set_story", picture: id }));
