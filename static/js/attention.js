// The tab's title and a chime, when it is my turn or I am asked.

import { chime } from "./audio.js";

const title = document.title;
const chimeBox = document.getElementById("chime");
let wanted = "";

chimeBox.checked = localStorage.getItem("entaku.chime") !== "off";
chimeBox.onchange = () => localStorage.setItem("entaku.chime", chimeBox.checked ? "on" : "off");

let lastGesture = -Infinity;
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => (lastGesture = performance.now()), true);

document.addEventListener("entaku:pushed", () => {
  const reason = document.getElementById("pulse").dataset.wanted ?? "";
  const now = reason && `${reason} ${document.querySelector("#prompt .prompt")?.id}`;
  // The scene's name tells the GM's tabs apart.
  const preparing = document.getElementById("notice")?.dataset.preparing;
  const shown = [reason && `● ${reason}`, preparing, title].filter(Boolean).join(" · ");
  if (document.title !== shown) document.title = shown;
  if (now === wanted) return;
  wanted = now;
  // Whoever has just clicked is already looking.
  if (reason && chimeBox.checked && performance.now() - lastGesture >= 1000) chime();
});
