// The page's own sounds all pass through one gain, at this listener's volume.

const KEY = "entaku.sounds";
const slider = document.getElementById("sounds");
let master;

// Loudness is heard on a curve.
const loudness = () => (slider.value / 50) ** 2;

/** What to connect a sound to. Nothing while it is muted, or before the gesture that a browser waits for. */
export const speaker = () => (loudness() ? master : undefined);

export function chime() {
  if (!speaker()) return;
  const audio = master.context;
  [660, 880].forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.13;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.15, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.45);
    tone.connect(volume).connect(master);
    tone.start(start);
    tone.stop(start + 0.45);
  });
}

function wake() {
  if (!master) {
    master = new GainNode(new AudioContext(), { gain: loudness() });
    // A limiter, after the volume, so that neither many sounds at once nor the loudest setting clips.
    const limiter = new DynamicsCompressorNode(master.context, { threshold: -9, knee: 0, ratio: 20, attack: 0, release: 0.1 });
    // It also makes everything louder, which the last gain takes back.
    master.connect(limiter).connect(new GainNode(master.context, { gain: 0.65 })).connect(master.context.destination);
  }
  if (master.context.state !== "running") master.context.resume();
}

// A drag ends in no click, and an iPhone may not take a lifted finger for a gesture.
for (const gesture of ["pointerup", "click", "keydown"]) addEventListener(gesture, wake, true);

slider.value = localStorage.getItem(KEY) ?? slider.value;
slider.addEventListener("change", () => {
  localStorage.setItem(KEY, slider.value);
  wake();
  master.gain.value = loudness();
  chime();
});
