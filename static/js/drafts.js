// A sheet that is left with unsaved changes is set aside whole, and a banner leads back to it.
// It is known by the act that opened it, and by the scene, since another may have a cue or a prop of the same id.

import { isUnsaved } from "./forms.js";

const banners = document.getElementById("drafts");
const kept = new Map();

export const sceneNow = () => document.getElementById("notebook-text")?.dataset.of;
const keyOf = (act, scene) => JSON.stringify([scene, Object.entries(act).sort()]);
// resume.js keeps those that have data-remember.
const holdsDraft = (frame) => !frame.querySelector("[data-remember]") && [...frame.querySelectorAll("form")].some(isUnsaved);

/** Says whether the frame had anything to keep. If so, the caller takes it out of the page untouched. */
export function setAside(frame, { opening, scene, draft }) {
  if (!draft || !holdsDraft(frame)) return false;
  const key = keyOf(opening, scene);
  const banner = banners.querySelector("template").content.firstElementChild.cloneNode(true);
  const [back, discard] = banner.querySelectorAll("button");
  banner.querySelector("b").textContent = frame.querySelector("h2").textContent;
  back.dataset.act = JSON.stringify(opening);
  discard.onclick = () => take(key);
  take(key);
  kept.set(key, { frame, draft, scene, banner, scrolled: frame.querySelector(".sheet-body").scrollTop });
  banners.append(banner);
  markScenes();
  return true;
}

function take(key) {
  const found = kept.get(key);
  kept.delete(key);
  found?.banner.remove();
  return found;
}

export const takeBack = (act) => take(keyOf(act, sceneNow()));

function markScenes() {
  for (const { scene, banner } of kept.values()) {
    const elsewhere = scene !== sceneNow();
    banner.querySelector("button").hidden = elsewhere;
    banner.querySelector("small").hidden = !elsewhere;
  }
}
document.addEventListener("entaku:pushed", markScenes);

addEventListener("beforeunload", (event) => {
  if (kept.size || holdsDraft(document.getElementById("sheet"))) event.preventDefault();
});
