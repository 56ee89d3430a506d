// Units of the very same name are numbered on their tokens. Wherever a list names one, it bears that number too.

import { all } from "./page.js";

function numbers() {
  const found = new Map(all("#grid [data-unit] > [data-nth]", document).map((mark) => [mark.parentNode.dataset.unit, mark.textContent]));
  // Standees change places, so they are counted by their ids.
  const standees = all(".stage .standee", document).map((one) => [one.dataset.face, one.querySelector(".unit-name").textContent]).sort();
  for (const [id, name] of standees) {
    const same = standees.filter((other) => other[1] === name);
    if (same.length > 1) found.set(id, same.findIndex((other) => other[0] === id) + 1);
  }
  return found;
}

export function numberNamesakes() {
  const found = numbers();
  for (const name of all(found.size ? "[data-face] .unit-name, [data-names]" : "[data-number]", document)) {
    const number = found.get(name.dataset.names ?? name.closest("[data-face]").dataset.face);
    // A replay's units are those of another time.
    if (number && !name.closest("#sheet")) name.dataset.number = number;
    else delete name.dataset.number;
  }
}
