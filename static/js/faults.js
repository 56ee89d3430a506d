// A refusal names a field by its path, as a file would: "size[1]", "units.rat.at". On the page the field has a label.

import { sentControls } from "./forms.js";
import { words } from "./toast.js";

const stepsOf = ({ name }) => name.replace("[]", "").split(".");

// Those of the controls that the steps lead to, from the part of their names at `depth`.
function under(controls, [step, ...rest], depth) {
  const keyOf = (control) => stepsOf(control)[depth];
  // One box may hold a whole list.
  if (step === undefined || !controls.some(keyOf)) return controls;
  // A path counts the rows that were sent, whatever numbers their names have.
  const sent = sentControls(controls[0].form).filter((control) => controls.includes(control));
  const rows = [...new Set(sent.map(keyOf))].sort((one, other) => one - other);
  const key = step.endsWith("]") ? rows[parseInt(step) - 1] : step;
  return under(controls.filter((control) => keyOf(control) === key), rest, depth + 1);
}

function controlAt(place, root) {
  const controls = [...root.querySelectorAll("[name]:not(button)")];
  // A path may begin with a unit's id, and a name with the key that holds the fields.
  for (const steps = place.split(/[.[]/); steps.length && !steps[0].endsWith("]"); steps.shift()) {
    for (const depth of [0, 1]) {
      const named = controls.filter((control) => stepsOf(control)[depth] === steps[0]);
      const found = under(named, steps.slice(1), depth + 1).filter(({ type }) => type !== "hidden");
      if (found.length) return found;
    }
  }
  return [];
}

function labelOf([control, another]) {
  const legend = another && (control.closest("tr")?.querySelector("th") ?? control.closest("fieldset")?.querySelector("legend"));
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
  // An editor has marked its own fault, which may be far out of sight.
  if (mark && !wrong.length) root?.querySelector("[aria-invalid=true]")?.scrollIntoView({ block: "center" });
  for (const control of mark ? wrong.reverse() : []) {
    control.ariaInvalid = "true";
    control.addEventListener("input", () => (control.ariaInvalid = null), { once: true });
    control.closest("details")?.setAttribute("open", "");
    control.focus();
  }
  return worded;
}
