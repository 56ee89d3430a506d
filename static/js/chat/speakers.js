// Whom a line is spoken as, and with which expression.

export const speaker = document.getElementById("say-as");
const menu = document.getElementById("say-expression");
// By speaker.
const chosen = new Map();
const fold = (text) => text.normalize("NFKC").toLowerCase().replace(/[\s_-]+/g, "");

const isExtra = () => Boolean(speaker.selectedOptions[0]?.closest("[data-extras]"));
export const speakingUnit = () => (isExtra() ? "" : speaker.value);

export function showExpressions() {
  const names = JSON.parse(speaker.selectedOptions[0]?.dataset.expressions ?? "[]");
  menu.replaceChildren(menu.options[0], ...names.map((name) => new Option(`@${name}`, name)));
  menu.value = names.includes(chosen.get(speaker.value)) ? chosen.get(speaker.value) : "";
  menu.hidden = !names.length;
}

/** The fields of `say` for this line. One that ends with @name leaves the menu at that expression. */
export function voiceFor(text) {
  const ending = fold(text.match(/[@＠]([^@＠]*)$/)?.[1] ?? "");
  const named = ending && [...menu.options].find(({ value }) => fold(value) === ending);
  if (named) chosen.set(speaker.value, (menu.value = named.value));
  const who = isExtra() ? { extra: speaker.value.slice("extra:".length) } : { unit: speaker.value || undefined };
  return { ...who, expression: menu.value || undefined };
}

menu.addEventListener("change", () => chosen.set(speaker.value, menu.value));

document.addEventListener("click", ({ target }) => {
  const wanted = target.closest("[data-speak-as]")?.dataset.speakAs;
  if (!wanted) return;
  speaker.value = speaker.value === wanted ? "" : wanted;
  speaker.dispatchEvent(new Event("change", { bubbles: true }));
  speaker.form.elements.text.focus();
});

export function markSpeaker() {
  for (const button of document.querySelectorAll("[data-speak-as]")) button.ariaPressed = button.dataset.speakAs === speaker.value;
}
document.addEventListener("entaku:pushed", markSpeaker);
