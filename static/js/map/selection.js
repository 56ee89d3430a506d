// The pieces that the GM has selected. They are kept by id, so they outlive the elements.

import { send } from "../acts.js";
import { all, idOf, keyOf, kindOf, part, PIECE } from "./page.js";

const selected = new Set();

export const isSelected = (piece) => selected.has(keyOf(piece));

// One element for each selected unit or prop.
export const selectedPieces = () => [...new Map(all(PIECE).filter(isSelected).map((p) => [keyOf(p), p])).values()];

export function showSelection() {
  for (const piece of all(PIECE)) piece.toggleAttribute("data-selected", isSelected(piece));
  const bar = part("selection");
  const count = selected.size && selectedPieces().length;
  bar.hidden = !count;
  bar.querySelector("output").value = count;
}

export function select(pieces, adding = false) {
  if (!adding) selected.clear();
  for (const piece of pieces) selected.add(keyOf(piece));
  showSelection();
}

export function toggleSelected(piece) {
  if (!selected.delete(keyOf(piece))) selected.add(keyOf(piece));
  showSelection();
}

// `command` is "duplicate" or "remove".
export async function applyToSelection(command, pieces = selectedPieces()) {
  const ids = (kind) => pieces.filter((piece) => kindOf(piece) === kind).map(idOf);
  const [units, props] = [ids("unit"), ids("prop")];
  if (pieces.length && (await send({ do: command, units, ...(props.length && { props }) }))) select([]);
}
