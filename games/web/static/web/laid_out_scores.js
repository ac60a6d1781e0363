// While steps are laid out, the chips show the scores that those would leave.

let laidOutSeats = null;
const undoings = [];

function putBack() {
  for (const undo of undoings.splice(0)) undo();
}

/** Take the pieces and scores from seats that the server drew, or with none show the real ones again. */
export function showScores(seats) {
  laidOutSeats = seats;
  putBack();
  const drawn = Object.assign(document.createElement("template"), { innerHTML: seats ?? "" }).content;
  drawn.querySelectorAll(".chip").forEach((laidOut, n) => {
    const chip = document.querySelectorAll("#seats .chip")[n];
    const wasOut = chip.matches(".out");
    chip.classList.toggle("out", laidOut.matches(".out"));
    undoings.push(() => chip.classList.toggle("out", wasOut));
    for (const part of [".art", ".score"]) {
      const [real, copy] = [chip.querySelector(part), laidOut.querySelector(part)];
      real.replaceWith(copy);
      undoings.push(() => copy.replaceWith(real));
    }
  });
}

// Playback has the real chips to itself until its last frame.
addEventListener("playbackframe", ({ detail }) => {
  putBack();
  if (detail.isLast) setTimeout(() => showScores(laidOutSeats));
}, { capture: true });
