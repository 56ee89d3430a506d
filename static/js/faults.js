// A refusal names a field by its path, as a file would: "size[1]", "units.rat.at". On the page the field has a label.

import { words } from "./toast.js";

function controlAt(place, root) {
  const steps = place.replace(/\[(\d+)\]/g, (_, number) => `.${number - 1}`).split(".");
  const controls = [...root.querySelectorAll("[name]:not([type=hidden])")];
  // A path may begin with a unit's id, and a name with the key that holds the fields.
  for (; steps.length && isNaN(steps[0]); steps.shift()) {
    const found = controls.filter(({ name }) => `.${name.replace("[]", "")}.`.includes(`.${steps.join(".")}.`));
    if (found.length) return found;
  }
  return [];
}

function labelOf([control, another]) {
  const legend = another && control.closest("fieldset")?.querySelector("legend");
  return legend?.textContent ?? control.ariaLabel ?? control.closest("label")?.querySelector("span")?.textContent;
}

// No box has that name, as when one is made from several. A path or an id would tell the reader nothing.
function unboxed(place, root) {
  if (!/^[a-z][\w-]*(\.[^\s.]+|\[\d+\])*$/.test(place)) return place;
  const boxes = root?.querySelectorAll("[name]:not([type=hidden], button)") ?? [];
  return (boxes.length === 1 && labelOf(boxes)) || words.value;
}

/** The message with the labels of these fields. With `mark` the first one at fault is shown. */
export function labelled(message, root, mark = false) {
  const wrong = [];
  const worded = message.replace(/(^|; )([^:：;]+)(?=[:：])/g, (_, before, place) => {
    const controls = root ? controlAt(place, root) : [];
    wrong.push(...controls.slice(0, 1));
    return before + ((controls.length && labelOf(controls)) || (root || mark ? unboxed(place, root) : place));
  });
  for (const control of mark ? wrong.reverse() : []) {
    control.ariaInvalid = "true";
    control.addEventListener("input", () => (control.ariaInvalid = null), { once: true });
    control.closest("details")?.setAttribute("open", "");
    control.focus();
  }
  return worded;
}
