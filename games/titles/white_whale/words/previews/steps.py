"""Which moves can be laid out and taken back, and which must be sent."""

from games.titles.white_whale.rules.legality import waiting_on
from games.titles.white_whale.rules.plans import SEND_AHEAD
from games.titles.white_whale.rules.position import Position
from games.titles.white_whale.words.choices.trial import Trial


def lay_out(position: Position, seat: int, move: str) -> Position | None:
    """The position after a move that tells its player nothing new and leaves them to play on."""
    if move == "end" or SEND_AHEAD.reveals(move) or seat not in waiting_on(position):
        return None
    trial = Trial(position, seat).play(move)
    # A boat that is emptied shows its hand.
    empties_a_boat = len(trial.position.crewed) < len(position.crewed)
    if trial.can_be_dodged or empties_a_boat or seat not in waiting_on(trial.position):
        return None
    return trial.position
