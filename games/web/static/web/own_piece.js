// The viewer's piece wears the star that is on their chip, wherever and however often it is drawn.

const STAR = "M0-10 3-3.6 10-2.4 5 2.6 6.2 10 0 6.4-6.2 10-5 2.6-10-2.4-3-3.6z";
const board = document.getElementById("board");

function markOwnPiece() {
  const chip = document.querySelector("[data-own-piece]");
  for (const piece of board.querySelectorAll("[data-piece]")) {
    if (piece.dataset.piece !== chip?.dataset.ownPiece || piece.querySelector(".own-mark")) continue;
    const { width, height } = chip.querySelector(".art").viewBox.baseVal;
    const place = `translate(${-0.38 * width} ${-0.42 * height}) scale(${width / 48})`;
    piece.insertAdjacentHTML("beforeend", `<path class="own-mark" d="${STAR}" transform="${place}"/>`);
  }
}

new MutationObserver(markOwnPiece).observe(board, { childList: true, subtree: true });
markOwnPiece();
