// The tab's title and a chime, when it is my turn or I am asked.

const title = document.title;
const chimeBox = document.getElementById("chime");
let audio;
let wanted = "";

chimeBox.checked = localStorage.getItem("entaku.chime") !== "off";
chimeBox.onchange = () => localStorage.setItem("entaku.chime", chimeBox.checked ? "on" : "off");

// A browser allows sound only after a gesture.
let lastGesture = -Infinity;
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    lastGesture = performance.now();
    audio ??= new AudioContext();
  }, true);
}

function chime() {
  // Whoever has just clicked is already looking.
  if (!audio || !chimeBox.checked || performance.now() - lastGesture < 1000) return;
  [660, 880].forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.13;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.15, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.45);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.45);
  });
}

document.addEventListener("entaku:pushed", () => {
  const reason = document.getElementById("pulse").dataset.wanted;
  const now = reason && `${reason} ${document.querySelector("#prompt .prompt")?.id}`;
  // The scene's name tells the GM's tabs apart.
  const preparing = document.getElementById("notice")?.dataset.preparing;
  const shown = [reason && `● ${reason}`, preparing, title].filter(Boolean).join(" · ");
  if (document.title !== shown) document.title = shown;
  if (now === wanted) return;
  wanted = now;
  if (reason) chime();
});
