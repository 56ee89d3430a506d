// The keys and the Play button of a replay. Each step is a dialog that the server draws.

import { replayed } from "../show/index.js";

const PACE = 1400;
const part = (name) => document.getElementById(`replay-${name}`);
let timer = null;

function run(playing, acting = 0) {
  clearTimeout(timer);
  timer = playing && part("next")?.dataset.act ? setTimeout(() => part("next")?.click(), Math.max(PACE, acting + PACE / 2)) : null;
  const button = part("play");
  if (button) button.textContent = button.dataset[timer ? "stop" : "play"];
}

document.addEventListener("click", ({ target }) => target === part("play") && run(!timer));

document.addEventListener("entaku:dialog", () => {
  run(timer, replayed());
  const slider = part("step");
  if (!slider) return;
  if (!slider.matches(":active")) slider.value = slider.defaultValue;
  const story = document.querySelector(".replay-story > .lines");
  story.scrollTop = story.scrollHeight;
});

document.addEventListener("keydown", (event) => {
  const button = part({ ArrowLeft: "back", ArrowRight: "next" }[event.key]);
  if (!button || event.target === part("step")) return;
  event.preventDefault();
  button.click();
});
