// Everything is laid out ahead as delayed animations of transforms and opacity, so no script runs while it plays,
// and to skip it is to cancel them.

// After the last beat, for what still floats.
const LINGER = 1100;
const undoings = [];
let ending;

/** `at` is where the next beat starts, in milliseconds from now. `pace` scales every length. */
export const clock = { at: 0, pace: 1 };

export const wait = (ms) => (clock.at += ms * clock.pace);
export const atEnd = (undo) => undoings.push(undo);

export function animate(element, keyframes, ms, { after = 0, ...options } = {}) {
  const animation = element.animate(keyframes, { duration: ms * clock.pace, delay: clock.at + after * clock.pace, ...options });
  atEnd(() => animation.cancel());
}

/** From this beat on, the element has these styles. */
export const hold = (element, styles, after = 0) => animate(element, [styles, styles], 0, { after, fill: "forwards" });

/** The style sheet draws `text`, so that it is neither read aloud nor found twice on the page. */
export function add(parent, classes, { text, ...properties } = {}) {
  const element = parent.appendChild(document.createElement("div"));
  element.className = classes;
  if (text !== undefined) element.dataset.text = text;
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(`--${name}`, value);
  return element;
}

/** An element that goes when the show ends. */
export function prop(...given) {
  const element = add(...given);
  atEnd(() => element.remove());
  return element;
}

export const remaining = () => (ending ? Math.max(0, ending.effect.getTiming().duration - ending.currentTime - LINGER) : 0);

export function close() {
  ending?.cancel();
  ending = document.getElementById("show").animate(null, clock.at + LINGER);
  ending.onfinish = stop;
}

export function stop() {
  ending?.cancel();
  ending = undefined;
  for (const undo of undoings.splice(0)) undo();
}
