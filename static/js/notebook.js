// Whether the GM's notes are open beside the map. The browser remembers, and until it is told they open if there are any.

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
document.addEventListener("entaku:pushed", show);
show();
