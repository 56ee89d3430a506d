// The last few speakers, who keep their places while they talk among themselves. The one who speaks is lit.

import { speech } from "./window.js";

const WIDTH_OF_ONE = 250;
const MOST = 4;
const row = speech.querySelector(".speech-figures");
// By name, the longest silent first.
const standing = new Map();

function likeness({ picture, glyph }) {
  if (picture) return Object.assign(new Image(), { src: `uploads/${picture}`, alt: "", draggable: false });
  const svg = document.querySelector("#say .glyph").cloneNode(true);
  svg.firstElementChild.setAttribute("href", `${speech.dataset.glyphs}${glyph}.svg#g`);
  return svg;
}

export function clearFigures() {
  standing.clear();
  row.replaceChildren();
}

export function stand(line) {
  for (const figure of row.children) figure.classList.remove("speaking");
  const shows = line.picture ?? line.glyph;
  if (!shows) return;
  const figure = standing.get(line.name) ?? document.createElement("div");
  standing.delete(line.name);
  standing.set(line.name, figure);
  figure.className = `speech-figure speaking side-${line.side} ${line.figure === "portrait" ? "standing" : "medallion"}`;
  if (figure.dataset.shows !== shows) {
    figure.dataset.shows = shows;
    const next = likeness(line);
    // The old face stays until the new one can be drawn.
    const put = () => figure.dataset.shows === shows && figure.replaceChildren(next);
    if (line.picture) next.decode().then(put, () => {});
    else put();
  }
  // The party stands on the left.
  if (!figure.isConnected) row[line.side === "party" ? "prepend" : "append"](figure);
  const room = Math.max(2, Math.min(MOST, Math.floor(row.clientWidth / WIDTH_OF_ONE)));
  for (const [name, other] of [...standing].slice(0, -room)) {
    standing.delete(name);
    other.remove();
  }
}
