// The table's music, at this listener's own volume.

import { send } from "../acts.js";
import { nameOf, upload } from "../map/uploads.js";

const KEY = "entaku.volume";
const player = document.getElementById("player");
const slider = document.getElementById("volume");

function follow() {
  const { track } = document.getElementById("music").dataset;
  slider.parentElement.hidden = !track;
  // Loudness is heard on a curve. iOS ignores `volume`, but not a pause.
  player.volume = (slider.value / 100) ** 2;
  if (!track || !Number(slider.value)) return player.pause();
  if (player.getAttribute("src") !== track) player.src = track;
  // A browser refuses to play until its user has touched the page, so every touch tries again.
  if (player.paused) player.play().catch(() => {});
}

slider.value = localStorage.getItem(KEY) ?? slider.value;
slider.addEventListener("input", () => {
  localStorage.setItem(KEY, slider.value);
  follow();
});
for (const name of ["entaku:pushed", "click", "keydown"]) document.addEventListener(name, follow);

document.addEventListener("change", async ({ target }) => {
  const file = target.id === "new-track" && target.files[0];
  if (!file) return;
  target.value = "";
  const stored = await upload(file, "uploads?kind=music");
  if (stored) send({ do: "play_music", upload: stored.id, name: nameOf(file) });
});
