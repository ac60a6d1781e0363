"""Whole turns: those that a player is offered by number, and those that have been played."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from games.engine.contract.events import Event

MOST_CHOICES = 6


class TurnChoice(Struct, frozen=True):
    """Moves that can be sent as one list, and a sentence that says what they do."""

    moves: tuple[str, ...]
    text: str
    # A word or two that tell it from the other choices, such as "Attack".
    kind: str = ""
    # The space to mark in a picture, which is where the seat's piece goes.
    space: str | None = None


# (the seat's view, the options, the seat) -> at most `MOST_CHOICES` choices that differ in kind.
# The first finishes the turn, unless others must answer it.
OfferTurns = Callable[[Any, Any, int], list[TurnChoice]]

# (a turn's redacted events, the view before them, the names by seat, the seat to call "you")
# -> one line, or "" if there is nothing to tell. The events may be only a part of the turn.
DescribeTurn = Callable[[Sequence[Event], Any, Sequence[str], int | None], str]
