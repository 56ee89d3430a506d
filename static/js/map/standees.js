// N and Enter where there is no map: the focus goes through the standees that the open card can pick.

import { all } from "./page.js";

export function keyOnStandees(event) {
  const { key, target, shiftKey } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("input, textarea, select, dialog:modal")) return;
  const faces = all(".stage [data-face][data-pickable]", document);
  const now = faces.indexOf(target.closest("[data-face]"));
  const highlighted = document.querySelector(".dock .card .buttons > .primary");
  if (key.toLowerCase() === "n" && faces.length) {
    const step = shiftKey ? -1 : 1;
    faces.at((now < 0 ? Math.min(step, 0) : now + step) % faces.length).querySelector("button")?.focus();
  } else if (key === "Enter" && highlighted && faces[now]?.matches("[data-chosen]")) highlighted.click();
  else return;
  event.preventDefault();
}
