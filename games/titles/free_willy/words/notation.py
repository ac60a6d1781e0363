"""Reading moves as people type them."""

from games.engine.refusals import UnreadableMove
from games.engine.words.english import hint, quoted, typed_words
from games.titles.free_willy.rules.movement import MOVES
from games.titles.free_willy.rules.position import Position


def read_move(position: Position, text: str) -> str:
    """Turn what someone typed into notation. Raises `UnreadableMove`."""
    move = " ".join(typed_words(text)).replace("gamepath", "path")
    if move not in MOVES:
        raise UnreadableMove(f"{quoted(text)} is not a move. {hint(move, MOVES)}")
    return move
