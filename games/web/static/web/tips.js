// Tips for a new player. The server says which rules matter now, and this browser remembers which were read.

import { recall, remember } from "./remembered.js";

// More than this between two moves would be a rulebook.
const MOST_AT_ONCE = 3;

const byId = (id) => document.getElementById(id);
const setting = byId("wants-tips");
const key = `tips.${setting?.dataset.reader}`;
const memory = recall(key) ?? { isOff: false, read: [] };
const lessons = [...document.querySelectorAll("#rules li")];
const headingOf = (lesson) => lesson.querySelector("b").textContent;
let showing = null;
let readSinceMove = 0;

function render() {
  const tip = document.querySelector(".tip");
  setting.checked = !memory.isOff;
  if (!tip) return;
  const due = (tip.dataset.tips.match(/\d+/g) ?? []).map((number) => lessons[number]);
  // A new tip may explain the move that is being shown, so it waits for the end.
  const isPlaying = document.body.classList.contains("catching-up");
  if (!isPlaying && readSinceMove < MOST_AT_ONCE) showing ??= due.find((lesson) => !memory.read.includes(headingOf(lesson)));
  if (memory.isOff) showing = null;
  tip.hidden = !showing;
  if (showing) tip.querySelector(".tip-lesson").replaceChildren(...showing.cloneNode(true).childNodes);
}

function save(changes) {
  remember(key, Object.assign(memory, changes));
}

function markRead() {
  if (showing) save({ read: [...memory.read, headingOf(showing)] });
  showing = null;
}

if (setting) {
  document.addEventListener("click", ({ target }) => {
    if (target.id === "tip-read") {
      markRead();
      readSinceMove++;
    } else if (target.id === "tips-off") save({ isOff: true });
    else return;
    render();
    if (!showing) byId("controls").focus({ preventScroll: true });
    // The board has grown under the finger, or the next tip is there.
    dispatchEvent(new Event("controlschange"));
  });
  setting.addEventListener("change", () => {
    save({ isOff: !setting.checked, read: [] });
    readSinceMove = 0;
    render();
  });
  // Whoever moves with a tip in view has done with it. It stays until the answer, so that the board does not jump.
  document.addEventListener("submit", ({ target }) => {
    if (!target.elements.decision) return;
    markRead();
    readSinceMove = 0;
  });
  addEventListener("matchupdate", render);
  addEventListener("playbackframe", ({ detail }) => detail.isLast && render());
  byId("tips-setting").hidden = false;
  render();
}
