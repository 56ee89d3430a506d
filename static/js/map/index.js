// The map's entry point. Picks and uploads also work at a table that has no map.

import { perform } from "../acts.js";
import { aiming, pickOfFace, readMarks, showPicks, showRoute } from "./aim.js";
import { fit, follow, isPhone, reshape, watchViewport, zoom } from "./camera.js";
import { board, readBoard, squareNamed } from "./grid.js";
import { showCursor, watchKeyboard } from "./keyboard.js";
import { all, isGm, map, trace } from "./page.js";
import { showPings } from "./pings.js";
import { cancelGesture, watchPointer } from "./pointer.js";
import { applyToSelection, select, showSelection } from "./selection.js";
import { chooseTool, eraseAll, paintAll } from "./tools.js";
import { acceptDrops, watchFileInputs } from "./uploads.js";

const BUTTONS = {
  in: () => zoom(1.3),
  out: () => zoom(1 / 1.3),
  fit,
  "erase-all": eraseAll,
  "fog-all": () => paintAll("fog"),
  "reveal-all": () => paintAll("reveal"),
  duplicate: () => applyToSelection("duplicate"),
  remove: () => applyToSelection("remove"),
  deselect: () => select([]),
  cancel: cancelGesture,
};

let shape = "";
let followed = null;

function keepUpWithBoard() {
  readBoard(document.getElementById("map-floor").dataset);
  if (shape !== (shape = `0 0 ${board.width} ${board.height}`)) {
    for (const canvas of all(".map-canvas")) canvas.setAttribute("viewBox", shape);
    map.classList.toggle("hex", board.hex);
    reshape();
  }
  if (map.classList.contains("as-gm") !== isGm()) {
    map.classList.toggle("as-gm");
    chooseTool("move");
  }
}

function followActiveUnit() {
  const token = map.querySelector("[data-unit].active");
  const now = token ? `${token.id} ${token.dataset.at}` : "";
  // The map opens fitted, so only what happens afterwards is followed.
  const news = followed !== null && now && now !== followed;
  followed = now;
  if (news && isPhone() && !map.classList.contains("busy")) follow(squareNamed(token.dataset.at));
}

// A push leaves elements as the server drew them, so what this page adds to them is put back, before the next paint.
function refresh() {
  const newMarks = readMarks();
  showPicks();
  if (map) {
    if (newMarks && !map.classList.contains("busy")) {
      showRoute(null);
      trace("hover");
      if (aiming()) chooseTool("move");
    }
    keepUpWithBoard();
    showSelection();
    showCursor();
    showPings();
    followActiveUnit();
  }
  observer.takeRecords();
}

const OWN_DRAWING = ".map-hand, .map-canvas, .map-status, .map-bars";
const observer = new MutationObserver((records) => {
  if (records.some(({ target }) => !target.closest?.(OWN_DRAWING))) refresh();
});

function pickFromPanel(event) {
  const face = event.target.closest("[data-face]");
  const pick = face && pickOfFace(face);
  // A card's own buttons and ticks keep their meaning.
  if (!pick || event.target.closest("dialog, form, #prompt")) return;
  event.preventDefault();
  event.stopPropagation();
  perform(pick.act);
}

function pressButton({ target }) {
  const { choose, map: name } = target.closest("button")?.dataset ?? {};
  if (choose) {
    cancelGesture();
    chooseTool(choose);
    if (choose === "label") map.querySelector("[name=map-label]").focus();
  }
  BUTTONS[name]?.();
}

const WATCHED = ["marks", "picks", "pickable", "selected", "cursor-on", "at", "width", "height", "gm"];
observer.observe(document.body, {
  childList: true,
  subtree: true,
  attributeFilter: ["open", "aria-label", "class", ...WATCHED.map((name) => `data-${name}`)],
});
document.addEventListener("click", pickFromPanel, true);
watchFileInputs();
refresh();
if (map) {
  map.addEventListener("click", pressButton);
  watchViewport();
  watchPointer();
  watchKeyboard();
  acceptDrops(map, "map/file", isGm);
}
