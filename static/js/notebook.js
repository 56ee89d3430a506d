// Whether the GM's notes are open beside the map. The browser remembers, and until it is told they open if there are any.

import { closeSheet } from "./dialogs.js";

const KEY = "entaku-notebook";
const { classList } = document.body;
const written = () => Boolean(document.querySelector("#notebook :is(.markdown, .cue, output)"));

function show() {
  const open = JSON.parse(localStorage.getItem(KEY)) ?? written();
  classList.toggle("with-notebook", open);
  document.getElementById("notebook-toggle").setAttribute("aria-pressed", open);
}

document.addEventListener("click", ({ target }) => {
  // What is saved for later must be seen to arrive.
  if (!target.closest("[data-notebook], [data-saves]")) return;
  localStorage.setItem(KEY, Boolean(target.closest("[data-saves]")) || !classList.contains("with-notebook"));
  show();
});

let scene;
document.addEventListener("entaku:pushed", () => {
  show();
  const now = document.getElementById("notebook-text").dataset.of;
  // Another scene may have a cue or a counter of the same id, which the open editor would overwrite.
  const editing = document.querySelector(`#sheet :is([data-act^='{"do":"save_cue","id"'], [data-act^='{"do":"save_counter","id"'])`);
  if (editing && now !== scene) closeSheet();
  if (now !== scene) document.querySelector(".notebook-body").scrollTop = 0;
  scene = now;
});
show();
