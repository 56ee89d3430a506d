// A form's fields as JSON.
//
// An editor is a form with data-changes. It sends only the fields that were changed, and the others follow the table.
// The attribute's value is the key that holds them, if any: under "sheet", the control "sheet.attacks.0.name" is part of
// the field "attacks". A field is sent whole, and data-field gathers controls of other names into one.

const fileTexts = new WeakMap();
// For each editor: what each field showed before it was first touched.
const originals = new WeakMap();
// The forms that were typed into since they were last sent.
const written = new WeakSet();

const controlsOf = (form) => [...form.elements].filter((each) => each.name && !each.disabled && each.tagName !== "BUTTON");

function fieldOf(control) {
  const holder = control.form?.dataset.changes;
  if (holder === undefined) return undefined;
  const start = holder && `${holder}.`;
  const named = control.name.startsWith(start) ? control.name.slice(start.length).split(/[.[]/)[0] : undefined;
  return control.closest("[data-field]")?.dataset.field ?? (named || undefined);
}

const partsOf = (form, field) => controlsOf(form).filter((control) => fieldOf(control) === field);
const shown = (form, field) => JSON.stringify(partsOf(form, field).map((control) => [control.name, valuesOf(control)]));

/** With `surely` the field counts as changed whatever it shows, as when a button has asked for one more row. */
export function touch(control, surely = false) {
  const [{ form }, field] = [control, control.form && fieldOf(control)];
  // A number or a choice in a one-line form is no draft.
  const slight = form?.matches("[data-reset], .inline") && !control.matches("textarea, .field:not(.narrow) > input");
  if (form && !slight) written.add(form);
  if (!field) return;
  if (!originals.has(form)) originals.set(form, new Map());
  const fields = originals.get(form);
  if (surely) fields.set(field, null);
  if (fields.has(field)) return;
  const drawn = form.cloneNode(true);
  drawn.reset();
  fields.set(field, shown(drawn, field));
}
for (const type of ["input", "change"]) document.addEventListener(type, ({ target }) => touch(target), true);

export function forgetChanges(form) {
  originals.delete(form);
  written.delete(form);
}

/** A search and a form that saves itself never are. */
export function isUnsaved(form) {
  if (!written.has(form) || form.dataset.send || !form.querySelector(`textarea, [type=submit][data-act*='"do":']`)) return false;
  return !("changes" in form.dataset) || changedFields(form).length > 0;
}

const isAltered = (control) =>
  control.options ? control.selectedIndex !== Math.max(0, [...control.options].findIndex((option) => option.defaultSelected))
  : control.type === "checkbox" ? control.checked !== control.defaultChecked
  : control.value !== control.defaultValue;

/** The empty name of a row that holds something, and that saving would drop. */
export const namelessRow = (form) =>
  [...form.querySelectorAll("[data-names-row]")].find(
    (name) => !name.value.trim() && [...name.closest(".fields, .inline").querySelectorAll("input, select")].some(isAltered),
  );

/** In a counter's box, +5 and -10 count from its present value, and =-3 is that number. */
function counted({ value, dataset: { current, least = -Infinity, most = Infinity } }) {
  const [, sign, digits] = value.normalize("NFKC").replace(/[−–—‐ー]/g, "-").replace(/\s/g, "").match(/^([+=-])(-?\d+)$/) ?? [];
  if (!sign) return value;
  return sign === "=" ? digits : `${Math.min(most, Math.max(least, Number(current) + (sign === "+" ? 1 : -1) * digits))}`;
}

function changedFields(form) {
  const touched = [...(originals.get(form) ?? [])];
  return touched.filter(([field, original]) => shown(form, field) !== original).map(([field]) => field);
}

const namesakes = (form, name) => controlsOf(form).filter((each) => each.name === name);

/** Gives a function that puts back what was typed into these editors, for after a morph. */
export function holdChanges(root) {
  const held = [...root.querySelectorAll("form[data-changes]")].flatMap((form) =>
    changedFields(form).flatMap((field) =>
      partsOf(form, field).map((control) => {
        const { name, type, value, checked } = control;
        return { form, name, place: namesakes(form, name).indexOf(control), type, value, checked };
      }),
    ),
  );
  return () => {
    for (const { form, name, place, type, value, checked } of held) {
      const controls = namesakes(form, name);
      if (type === "checkbox" || type === "radio") {
        for (const control of controls) if (control.value === value) control.checked = checked;
      } else if (controls[place] && controls[place].value !== value) controls[place].value = value;
    }
  };
}

/** The controls of which something would be sent. */
export function sentControls(form) {
  const sent = [undefined, ...changedFields(form)];
  return controlsOf(form).filter((control) => sent.includes(fieldOf(control)) && valuesOf(control).length);
}

export function fieldsOf(form) {
  const fields = Object.create(null);
  if (form.dataset.changes) fields[form.dataset.changes] = Object.create(null);
  const sent = [undefined, ...changedFields(form)];
  for (const control of controlsOf(form)) {
    if (!sent.includes(fieldOf(control))) continue;
    const listed = control.name.endsWith("[]");
    const path = control.name.replace(/\[\]$/, "").split(".");
    const last = path.pop();
    const values = valuesOf(control);
    if (!listed && !values.length) continue;
    const holder = path.reduce((outer, key) => (outer[key] ??= Object.create(null)), fields);
    holder[last] = listed ? [...(holder[last] ?? []), ...values] : values[0];
  }
  return withLists(fields);
}

function valuesOf(control) {
  if (control.type === "checkbox" && !control.hasAttribute("value")) return [control.checked];
  if (control.type === "checkbox" || control.type === "radio") return control.checked ? [control.value] : [];
  if (control.type === "file") return fileTexts.has(control) ? [fileTexts.get(control)] : [];
  if (control.multiple) return [...control.selectedOptions].map((option) => option.value);
  if ("kept" in control.dataset && !isAltered(control)) return [control.dataset.kept];
  if (control.value && "current" in control.dataset) return [counted(control)];
  return control.value === "" && !("keepEmpty" in control.dataset) ? [] : [control.value];
}

// "effects.0.damage" is in a list, not under the key "0".
function withLists(value) {
  if (typeof value !== "object" || Array.isArray(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, withLists(inner)]);
  const numbered = entries.length && entries.every(([key]) => /^\d+$/.test(key));
  return numbered ? entries.map(([, inner]) => inner) : Object.fromEntries(entries);
}

export async function readFile(input) {
  input.closest("label").querySelector("output").value = input.files[0]?.name ?? "";
  const bytes = new Uint8Array((await input.files[0]?.arrayBuffer()) ?? []);
  const marked = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]];
  try {
    fileTexts.set(input, new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes));
  } catch {
    fileTexts.set(input, new TextDecoder("shift_jis").decode(bytes));
  }
}
