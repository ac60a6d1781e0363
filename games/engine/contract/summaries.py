"""What a title says of a turn when there is room for only a few words."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from games.engine.contract.events import Event


class SummaryLine(NamedTuple):
    """A short sentence that names no space. A page shows the piece of `seat` beside it."""

    seat: int | None
    text: str
    # It tells of no change in score or state, so a page that is short of room leaves it out.
    is_routine: bool = False


# (a turn's redacted events, the view before them, the names by seat, the seat called "you")
SummariseTurn = Callable[[Sequence[Event], Any, Sequence[str], int | None], list[SummaryLine]]
