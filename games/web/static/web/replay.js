// The slider: each position is fetched from the server, drawn for the chosen viewer.

import "./zoom.js";
import "./drawers.js";
import { replaceParts } from "./parts.js";
import { show } from "./playback.js";

const STEP_MS = 600;
const form = document.getElementById("replay");
const slider = form.elements.at;
const playButton = document.getElementById("play");
let isLoading = false;
let player = null;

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
    show(position.frame, 350);
    said.textContent = position.caption;
  } catch {
    said.textContent = "The server did not answer. Move the slider to try again.";
  }
  isLoading = false;
  // The slider may have moved on meanwhile.
  if (asked !== query()) load();
  else history.replaceState(null, "", `?${asked}`);
}

function step(by) {
  slider.value = Number(slider.value) + by;
  load();
}

function togglePlaying() {
  clearInterval(player);
  if (!player && slider.value === slider.max) slider.value = 1;
  player = player ? null : setInterval(() => (slider.value === slider.max ? togglePlaying() : step(1)), STEP_MS);
  playButton.textContent = player ? "Pause" : "Play";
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
