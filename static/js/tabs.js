// On a phone, which part of the table is shown.

import { closeCard, closeSheet } from "./dialogs.js";

const bar = document.querySelector(".tabbar");
const phone = matchMedia("(max-width: 899.98px)");

export function showTab(button) {
  document.body.dataset.tab = button.dataset.tab;
  for (const other of bar.children) other.setAttribute("aria-current", other === button);
  markPanel();
}

// A push resets the panel's classes.
function markPanel() {
  const shown = bar.querySelector("[aria-current=true]").dataset.panel;
  for (const panel of document.querySelectorAll(".panel-side")) panel.classList.toggle("shown", panel.id === shown);
}

bar.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button?.dataset.tab) return;
  closeSheet();
  showTab(button);
});

let asked;
document.addEventListener("entaku:pushed", () => {
  markPanel();
  // A sheet fills a phone's screen, and would hide the question.
  const now = document.querySelector("#prompt .prompt")?.id;
  const typing = document.querySelector("#sheet :is(input, textarea):focus, #sheet:modal, #sheet form[data-draft]");
  if (now && now !== asked) {
    if (phone.matches && !typing) closeSheet();
    // On any screen a card takes the question's place.
    closeCard();
  }
  asked = now;
});

document.addEventListener("map:wanted", () => showTab(bar.firstElementChild));

let aiming = false;
document.addEventListener("entaku:dialog", () => {
  const now = document.getElementById("card").hasChildNodes();
  if (now && !aiming) showTab(bar.firstElementChild);
  aiming = now;
});
