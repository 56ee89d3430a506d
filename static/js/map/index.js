// The map's entry point. Picks and uploads also work at a table that has no map.

import { aiming, pickFromPanel, readMarks, showForecasts, showPicks, showRoute } from "./aim.js";
import { fit, follow, isPhone, reshape, watchViewport, zoom } from "./camera.js";
import { showFan } from "./crowd.js";
import { board, readBoard, squareNamed } from "./grid.js";
import { showCursor, watchKeyboard } from "./keyboard.js";
import { numberNamesakes } from "./namesakes.js";
import { all, isGm, map, ownFirst, trace } from "./page.js";
import { showPings } from "./pings.js";
import { cancelGesture, watchPointer } from "./pointer.js";
import { applyToSelection, select, showSelection } from "./selection.js";
import { keyOnStandees } from "./standees.js";
import { chooseTool, eraseAll, paintAll } from "./tools.js";
import { acceptDrops, watchFileInputs } from "./uploads.js";

const BUTTONS = {
  in: () => zoom(1.3),
  out: () => zoom(1 / 1.3),
  fit: () => fit(),
  "erase-all": () => eraseAll(),
  "fog-all": () => paintAll("fog"),
  "reveal-all": () => paintAll("reveal"),
  duplicate: () => applyToSelection("duplicate"),
  remove: () => applyToSelection("remove"),
  deselect: () => select([]),
  cancel: cancelGesture,
  free: (button) => (button.ariaPressed = button.ariaPressed !== "true"),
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
  const stateOf = (token) => `${token.id} ${token.dataset.at}`;
  const active = ownFirst(all("[data-unit].active"));
  // The map opens fitted, so only what happens afterwards is followed.
  const news = followed && active.find((token) => !followed.includes(stateOf(token)));
  followed = active.map(stateOf);
  if (news && isPhone() && !map.classList.contains("busy")) follow(squareNamed(news.dataset.at));
}

function refreshMarks() {
  if (readMarks() && map && !map.classList.contains("busy")) {
    showRoute(null);
    trace("hover");
    if (aiming() && map.dataset.tool !== "move") chooseTool("move");
  }
  showPicks();
  numberNamesakes();
  showForecasts();
}

// A push leaves elements as the server drew them, so what this page adds to them is put back.
function refresh() {
  keepUpWithBoard();
  refreshMarks();
  showSelection();
  showCursor();
  showPings();
  followActiveUnit();
}

function pressButton({ target }) {
  const { choose, map: name, confirm: question } = target.closest("button")?.dataset ?? {};
  if (question && !confirm(question)) return;
  if (choose) {
    cancelGesture();
    chooseTool(choose);
    if (choose === "label") map.querySelector("[name=map-label]").focus();
  }
  BUTTONS[name]?.(target.closest("button"));
}

watchFileInputs();
document.addEventListener("click", pickFromPanel, true);
document.addEventListener("entaku:pushed", map ? refresh : refreshMarks);
document.addEventListener("entaku:dialog", refreshMarks);
if (map) {
  refresh();
  for (const type of ["entaku:pushed", "entaku:dialog"]) document.addEventListener(type, showFan);
  new ResizeObserver(showFan).observe(map);
  map.addEventListener("click", pressButton);
  watchViewport();
  watchPointer();
  watchKeyboard();
  acceptDrops(map, "map/file", isGm);
} else document.addEventListener("keydown", keyOnStandees);
