// The viewer's piece wears the pin that is on their chip, wherever and however often it is drawn.

const PIN = "M0 0-6.5-10a7.5 7.5 0 1 1 13 0zm0-16.5a2.7 2.7 0 1 0 .1 0z";
const board = document.getElementById("board");

function markOwnPiece() {
  const chip = document.querySelector("[data-own-piece]");
  for (const piece of board.querySelectorAll("[data-piece]")) {
    if (piece.dataset.piece !== chip?.dataset.ownPiece || piece.querySelector(".own-mark")) continue;
    const { width, height } = chip.querySelector(".art").viewBox.baseVal;
    const place = `translate(0 ${-0.36 * height}) scale(${width / 40})`;
    piece.insertAdjacentHTML("beforeend", `<path class="own-mark" d="${PIN}" transform="${place}"/>`);
  }
}

new MutationObserver(markOwnPiece).observe(board, { childList: true, subtree: true });
markOwnPiece();
