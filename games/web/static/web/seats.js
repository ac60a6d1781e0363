// The chips follow the playback, so that a score changes when its cause is seen, and not before.

const chips = () => [...document.querySelectorAll("#seats .chip")];
// The chips as the server last drew them, and the pieces of the position before.
let present = chips().map(describe);
let earlier = present;

function describe(chip) {
  return { piece: chip.querySelector(".art"), isAwaited: chip.matches(".awaited"), isOut: chip.matches(".out"), gauge: gaugeOf(chip) };
}

function gaugeOf(chip) {
  return chip.querySelector(".pips") ? chip.querySelectorAll(".full").length : chip.querySelector(".gauge")?.value;
}

function showScore(chip, gauge, progress, place) {
  const find = (selector) => chip.querySelector(selector);
  chip.querySelectorAll(".pips i").forEach((pip, n) => pip.classList.toggle("full", n < gauge));
  if (find(".gauge") && gauge != null) find(".gauge").value = find(".figure").textContent = gauge;
  if (find(".race") && progress != null) find(".race").value = progress;
  if (find(".rank") && place != null) find(".rank").dataset.place = find(".rank").textContent = place;
}

/** Take note of chips that the server has just drawn. */
export function readChips() {
  [earlier, present] = [present, chips().map(describe)];
}

addEventListener("playbackframe", ({ detail: { gauges, progress, places, seat, isLast } }) => {
  chips().forEach((chip, n) => {
    showScore(chip, gauges[n], progress[n], places[n]);
    // A piece's picture can show its score, as a boat shows its crew.
    const { piece, isOut } = isLast || gaugeOf(chip) === present[n].gauge ? present[n] : earlier[n];
    if (!chip.contains(piece)) chip.querySelector(".art").replaceWith(piece);
    chip.classList.toggle("out", isOut);
    chip.classList.toggle("awaited", isLast ? present[n].isAwaited : n === seat);
  });
});
