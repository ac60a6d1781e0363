// The slider: each position is fetched from the server, drawn for the chosen viewer.

import "./zoom.js";
import "./drawers.js";
import { replaceParts } from "./parts.js";
import { show } from "./playback.js";

// How long an event's sentence stays after the event has been acted out.
const READING_MS = 450;
const form = document.getElementById("replay");
const slider = form.elements.at;
const playButton = document.getElementById("play");
let isLoading = false;
// A new object for each press of Play, or null while paused.
let playing = null;
let acting = null;

const query = () => String(new URLSearchParams(new FormData(form)));

async function load() {
  document.getElementById("number").value = slider.value;
  if (isLoading) return;
  isLoading = true;
  const asked = query();
  const said = document.getElementById("said");
  try {
    const position = await (await fetch(`?${asked}&part`)).json();
    replaceParts(position.parts);
    acting = show(position.frame);
    said.textContent = position.caption;
  } catch {
    said.textContent = "The server did not answer. Move the slider to try again.";
    if (playing) togglePlaying();
  }
  isLoading = false;
  // The slider may have moved on meanwhile.
  if (asked !== query()) await load();
  else history.replaceState(null, "", `?${asked}`);
}

function step(by) {
  slider.value = Number(slider.value) + by;
  return load();
}

async function togglePlaying() {
  const run = playing = playing ? null : {};
  playButton.textContent = playing ? "Pause" : "Play";
  if (run && slider.value === slider.max) slider.value = 1;
  while (run && playing === run) {
    if (slider.value === slider.max) return togglePlaying();
    await step(1);
    await acting;
    await new Promise((resolve) => setTimeout(resolve, READING_MS));
  }
}

form.addEventListener("input", load);
playButton.addEventListener("click", togglePlaying);
for (const button of form.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () => step(Number(button.dataset.step)));
}

// On a slow network, the controls can be moved before this script has come.
const options = [...form.querySelectorAll("option")];
const drawnFor = options.find((option) => option.defaultSelected) ?? options[0];
if (slider.value !== slider.defaultValue || drawnFor?.selected === false) load();
