"""Which result of a match counts: the one that was played, or an organiser's ruling."""

from datetime import datetime

import msgspec

from games.engine.contract.events import FinishReason
from games.engine.match.ranking import outcome_of
from games.engine.match.state import Result


class ResultRuling(msgspec.Struct, frozen=True, kw_only=True):
    """Where the rulings on a match's result stand, after the latest ruling or undoing."""

    # How many rulings and undoings there have been.
    count: int
    # Those of the ruling in force, or None if every ruling has been undone.
    places: tuple[int, ...] | None
    is_undoing: bool
    # Only for those who sat in the match.
    reason: str
    at: datetime


def read_ruling(column: str | None) -> ResultRuling | None:
    return msgspec.json.decode(column, type=ResultRuling) if column else None


def write_ruling(ruling: ResultRuling) -> str:
    return msgspec.json.encode(ruling).decode()


def played_result(ending: Result | None) -> Result | None:
    """Return the result that a stream ends with, unless a ruling stopped the play."""
    return None if ending is None or ending.reason == FinishReason.RULED else ending


def standing_result(ending: Result | None, ruling: ResultRuling | None) -> Result | None:
    """Return the result that counts. A match that a ruling stopped has none once it is undone."""
    if ruling is None:
        return ending
    if ruling.places is None:
        return played_result(ending)
    return Result(FinishReason.RULED, outcome_of(ruling.places).winners, ruling.places)
