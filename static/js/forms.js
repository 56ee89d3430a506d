// A form's fields as JSON.

const fileTexts = new WeakMap();

export function fieldsOf(form) {
  const fields = Object.create(null);
  for (const control of form.elements) {
    if (!control.name || control.disabled || control.tagName === "BUTTON") continue;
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
  const bytes = new Uint8Array((await input.files[0]?.arrayBuffer()) ?? []);
  const marked = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]];
  try {
    fileTexts.set(input, new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes));
  } catch {
    fileTexts.set(input, new TextDecoder("shift_jis").decode(bytes));
  }
}
