// Plays the box's tunes through Web Audio, and shakes a phone that can be shaken.
import { recall, remember } from "./choices.js";

const button = document.getElementById("mute");
const FADE_S = 0.008; // without it, each note would click
let muted = recall("muted") === "yes";
let audio;
let playing;
let last;

/** A browser allows sound only from a gesture, and a finger's is its lifting. A phone call suspends it again. */
function allow() {
  if (muted || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

function showButton() {
  button.setAttribute("aria-pressed", muted);
}

/** `sound` is the last that the box made. What it had made before this page came is not played. */
export function play(sound) {
  const isNew = last !== undefined && sound && sound.count !== last;
  last = sound?.count ?? 0;
  if (!isNew || muted || document.hidden) return;
  if (sound.shake && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(sound.shake);
  if (!audio) return;
  playing?.disconnect();
  playing = new GainNode(audio, { gain: 0 });
  const tone = new OscillatorNode(audio, { type: "triangle" });
  let at = audio.currentTime + FADE_S;
  for (const [hertz, ms] of sound.notes) {
    if (hertz) tone.frequency.setValueAtTime(hertz, at);
    playing.gain.setTargetAtTime(hertz ? (sound.loud ? 0.4 : 0.12) : 0, at, FADE_S / 3);
    at += ms / 1000;
  }
  playing.gain.setTargetAtTime(0, at, FADE_S);
  tone.connect(playing).connect(audio.destination);
  tone.start();
  tone.stop(at + 6 * FADE_S);
}

for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, allow, true);
button.addEventListener("click", ({ detail }) => {
  muted = !muted;
  remember("muted", muted ? "yes" : "no");
  playing?.disconnect();
  if (detail) button.blur(); // or after a click, it would take the next Enter
  allow();
  showButton();
});
showButton();
