// "Try this fight" is loaded when it is first opened. A menu that offers it has the server start a worker meanwhile.

import { request } from "../scene.js";

document.addEventListener("entaku:dialog", () => document.getElementById("trial") && import("./trial.js"));
document.getElementById("menu").addEventListener("toggle", ({ target }) => {
  if (target.open && target.querySelector(`[data-act*='"trial"']`)) request("trial/warm", { method: "POST" }).catch(() => {});
});
