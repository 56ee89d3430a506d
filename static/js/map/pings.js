// A ping is shown to everyone looking at the scene, and kept nowhere.

import { request } from "../scene.js";
import { toast } from "../toast.js";
import { reveal } from "./camera.js";
import { nameOf, squareNamed } from "./grid.js";
import { all, announce, map } from "./page.js";

const LASTS = 3000;

export async function ping(square) {
  const body = JSON.stringify({ at: nameOf(square) });
  const response = await request("map/ping", { method: "POST", body }).catch(() => null);
  if (response && !response.ok) toast((await response.json()).message);
}

export function showPings() {
  for (const element of all("[data-ping][data-says]")) {
    announce(element.dataset.says);
    delete element.dataset.says;
    // The GM's ping also brings the square into everyone's view.
    if ("summons" in element.dataset && !map.classList.contains("busy")) reveal(squareNamed(element.dataset.ping));
    setTimeout(() => element.remove(), LASTS);
  }
}
