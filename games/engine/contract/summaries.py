"""What a title says of the last turns when there is room for only a few words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from games.engine.contract.events import Event

View = TypeVar("View")


@dataclass(frozen=True)
class SeenTurn(Generic[View]):
    """A turn's redacted events, and the view before them."""

    events: Sequence[Event]
    before: View


class Importance(StrEnum):
    """A page that is short of room leaves lines out in this order."""

    # It tells of no change in score or state.
    ROUTINE = "routine"
    NOTABLE = "notable"
    # It tells of a change in score, or of what became of the viewer's piece.
    VITAL = "vital"


class SummaryLine(NamedTuple):
    """A short sentence with no coordinates. A page shows the piece of `seat` beside it."""

    seat: int | None
    text: str
    importance: Importance = Importance.NOTABLE


# (some turns in a row, the names by seat, the seat called "you")
SummariseTurns = Callable[[Sequence[SeenTurn[Any]], Sequence[str], int | None], list[SummaryLine]]
