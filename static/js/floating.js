/** Shows a fixed box over everything. A popover would do, but Safari 16 has none. */
export function float(box) {
  // Outside a modal dialog it would lie under the backdrop, and its buttons would be inert.
  const parent = document.querySelector("dialog:modal") ?? document.body;
  if (box.parentElement !== parent) parent.append(box);
  box.hidden = false;
}
