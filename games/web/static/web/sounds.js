// Quiet sounds, made from a few notes each, and the button that mutes them.

import { recall, remember } from "./remembered.js";

const VOLUME = 0.07;
// Each note is [start in seconds, length, pitch in hertz, pitch at its end].
const SOUNDS = {
  hop: [[0, 0.08, 420, 640]],
  sail: [[0, 0.45, 150, 190]],
  fling: [[0, 0.3, 260, 760], [0.3, 0.3, 760, 220]],
  spin: [0, 0.05, 0.11, 0.19, 0.3, 0.44].map((start) => [start, 0.03, 900, 600]),
  card: [[0, 0.07, 1100, 500]],
  whoosh: [[0, 0.35, 1300, 300]],
  thud: [[0, 0.25, 190, 50]],
  splash: [[0, 0.12, 620, 180], [0.1, 0.09, 300, 700], [0.2, 0.09, 380, 860]],
  alarm: [[0, 0.16, 330], [0.18, 0.3, 247]],
  chime: [[0, 0.15, 784], [0.1, 0.3, 1175]],
  turn: [[0, 0.15, 587], [0.13, 0.35, 880]],
  win: [[0, 0.15, 523], [0.14, 0.15, 659], [0.28, 0.15, 784], [0.42, 0.7, 1047]],
  lose: [[0, 0.25, 440], [0.22, 0.25, 392], [0.44, 0.6, 330]],
  end: [[0, 0.25, 440], [0.25, 0.5, 440]],
};

let audio = null;
let isMuted = recall("muted") === true;

export function sound(name) {
  // Notes that were given to a suspended context would all sound at once when it woke.
  if (isMuted || audio?.state !== "running") return;
  for (const [delay, length, pitch, lastPitch = pitch] of SOUNDS[name]) {
    const [start, end] = [audio.currentTime + delay, audio.currentTime + delay + length];
    const note = new OscillatorNode(audio, { type: "triangle" });
    const loudness = new GainNode(audio, { gain: 0 });
    note.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(lastPitch, end);
    loudness.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.01).exponentialRampToValueAtTime(0.001, end);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(end);
  }
}

export function showMute() {
  document.getElementById("mute")?.setAttribute("aria-pressed", isMuted);
}

// A browser lets a page make sound only once it has been touched. A page with no mute makes none.
document.addEventListener("click", ({ target }) => {
  if (target.closest("#mute")) remember("muted", isMuted = !isMuted);
  showMute();
  if (isMuted || !document.getElementById("mute") || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume().then(() => target.closest("#mute") && sound("chime"));
}, { capture: true });
// Muting one table mutes those in other tabs too.
addEventListener("storage", () => {
  isMuted = recall("muted") === true;
  showMute();
});
showMute();
