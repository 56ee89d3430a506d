// What a line of the log says happened. engine/core/facts.py lists the kinds, and app/rendering/facts.py writes them.

export const words = document.getElementById("show").dataset;
export const ATTACKS = ["strike", "shot", "spell"];

const list = (field) => (field ? field.split(",").map(decodeURIComponent) : []);

/** A line without a fact has the kind "", and a roll in the chat is a roll. */
export function read(line) {
  const [kind, unit, amount, word, targets, squares, faces] = (line.dataset.fact ?? "").split("|");
  return {
    line,
    kind: kind || (line.matches(".line-roll:has(.die)") ? "roll" : ""),
    unit: list(unit)[0] ?? "",
    amount: amount ? Number(amount) : undefined,
    word: list(word)[0] ?? "",
    targets: list(targets),
    squares: list(squares),
    faces: list(faces),
  };
}

/** A miss or a wound in a word or a number. */
export function outcome({ kind, amount, word }) {
  if (kind === "miss") return word || words.miss;
  return amount === undefined ? `${words.hit} ${word}`.trim() : amount ? `−${amount}` : "0";
}
