// The chips follow the playback, so that a score changes when its cause is seen, and not before.

const chips = () => [...document.querySelectorAll("#seats .chip")];
// The chips as the server last drew them.
let present;

function showScore(chip, gauge, progress, place) {
  const find = (selector) => chip.querySelector(selector);
  chip.querySelectorAll(".pips i").forEach((pip, n) => pip.classList.toggle("full", n < gauge));
  if (find(".gauge") && gauge != null) find(".gauge").value = find(".figure").textContent = gauge;
  if (find(".race") && progress != null) find(".race").value = progress;
  if (place != null) chip.dataset.place = place;
  if (find(".rank") && place != null) find(".rank").textContent = place;
}

/** Take note of chips that the server has just drawn. */
export function readChips() {
  present = chips().map((chip) => ({ isAwaited: chip.matches(".awaited"), isOut: chip.matches(".out") }));
}

addEventListener("playbackframe", ({ detail: { gauges, progress, places, badges, seat, isLast } }) => {
  chips().forEach((chip, n) => {
    showScore(chip, gauges[n], progress[n], places[n]);
    if (badges[n]) chip.querySelector(".art").outerHTML = badges[n].art;
    chip.classList.toggle("out", isLast ? present[n].isOut : Boolean(badges[n]?.is_out));
    chip.classList.toggle("awaited", isLast ? present[n].isAwaited : n === seat);
  });
});
readChips();
