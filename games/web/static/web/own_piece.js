// The viewer's piece has a halo and lies on top, wherever and however often it is drawn.

const board = document.getElementById("board");

function markOwnPiece() {
  const name = document.querySelector("[data-own-piece]")?.dataset.ownPiece;
  for (const piece of board.querySelectorAll("[data-piece]:not([filter])")) {
    if (piece.dataset.piece !== name) continue;
    piece.setAttribute("filter", "url(#halo)");
    piece.parentNode.append(piece);
  }
}

new MutationObserver(markOwnPiece).observe(board, { childList: true, subtree: true });
markOwnPiece();
