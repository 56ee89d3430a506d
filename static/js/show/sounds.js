// Every sound is made here from a few tones and filtered noise.

import { speaker } from "../audio.js";
import { atEnd, clock } from "./timeline.js";

// A voice is [wave or "noise", pitch at the start, pitch at the end, seconds, loudness, seconds before it starts].
const notes = (wave, pitches, gap, seconds, loudness) => pitches.map((pitch, n) => [wave, pitch, pitch, seconds, loudness, n * gap]);
// A phone's speaker gives little under 350 Hz, so each has a voice above that.
const SOUNDS = {
  roll: [0.2, 0.27, 0.38, 0.47, 0.52].map((delay, n) => ["noise", 2600 + (n % 3) * 700, 1900, 0.035, 0.5 - n * 0.07, delay]),
  step: [["noise", 800, 400, 0.06, 0.5]],
  leap: [["sine", 400, 1500, 0.22, 0.11]],
  strike: [["noise", 600, 3200, 0.16, 0.6, 0.08]],
  shot: [["triangle", 520, 160, 0.09, 0.14], ["noise", 4200, 1600, 0.22, 0.16]],
  spell: [["sawtooth", 180, 720, 0.3, 0.035], ["sine", 540, 1500, 0.32, 0.06], ["noise", 500, 2400, 0.4, 0.14]],
  aid: notes("sine", [587, 784], 0.07, 0.25, 0.05),
  hurt: [["sine", 170, 48, 0.2, 0.22], ["noise", 1500, 350, 0.15, 0.65]],
  guard: [["square", 1250, 1180, 0.07, 0.03], ["triangle", 1870, 1800, 0.2, 0.06]],
  miss: [["noise", 2600, 600, 0.22, 0.3]],
  heal: notes("sine", [523, 659, 784, 1047], 0.07, 0.4, 0.045),
  boon: notes("triangle", [659, 988], 0.08, 0.25, 0.06),
  bane: [["sawtooth", 466, 311, 0.3, 0.04], ["sine", 494, 294, 0.3, 0.07]],
  fall: [["triangle", 620, 110, 0.42, 0.12], ["sine", 90, 36, 0.3, 0.2, 0.38], ["noise", 900, 200, 0.25, 0.6, 0.38]],
  hate: [["sawtooth", 110, 165, 0.3, 0.05], ["triangle", 440, 440, 0.3, 0.11, 0.55]],
  fumble: notes("triangle", [466, 415, 370], 0.12, 0.2, 0.09),
  critical: [["noise", 1200, 7000, 0.2, 0.3], ...notes("square", [784, 1175, 1568], 0.06, 0.4, 0.04)],
  boss: [["sawtooth", 55, 52, 1.1, 0.1], ["sawtooth", 78, 73, 1.1, 0.07], ["sine", 110, 40, 0.5, 0.2], ["sine", 110, 40, 0.6, 0.2, 0.35], ...notes("sawtooth", [220, 311], 0.35, 0.9, 0.09)],
  victory: [...notes("triangle", [392, 523, 659], 0.12, 0.2, 0.12), ...[523, 659, 784, 1047].map((pitch) => ["triangle", pitch, pitch, 0.9, 0.06, 0.38])],
};
let noise;
let bus;

function source(audio, wave, gain) {
  if (wave !== "noise") {
    const tone = new OscillatorNode(audio, { type: wave });
    tone.connect(gain);
    return [tone, tone.frequency];
  }
  if (!noise) {
    noise = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
    noise.copyToChannel(Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1), 0);
  }
  const [hiss, band] = [new AudioBufferSourceNode(audio, { buffer: noise, loop: true }), new BiquadFilterNode(audio, { type: "bandpass", Q: 1.4 })];
  hiss.connect(band).connect(gain);
  return [hiss, band.frequency];
}

export function sound(name, after = 0) {
  const audio = speaker()?.context;
  if (audio?.state !== "running") return;
  if (!bus) {
    bus = new GainNode(audio);
    bus.connect(speaker());
    // A show that is skipped fades, since a sound that is cut off clicks.
    atEnd(() => {
      const ended = bus;
      bus = undefined;
      ended.gain.setTargetAtTime(0, audio.currentTime, 0.015);
      setTimeout(() => ended.disconnect(), 200);
    });
  }
  for (const [wave, from, to, seconds, loudness, delay = 0] of SOUNDS[name]) {
    const start = audio.currentTime + (clock.at + after * clock.pace) / 1000 + delay;
    const volume = new GainNode(audio, { gain: 0 });
    const [voice, pitch] = source(audio, wave, volume);
    pitch.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.008).exponentialRampToValueAtTime(0.001, start + seconds);
    volume.connect(bus);
    voice.start(start);
    voice.stop(start + seconds);
  }
}
