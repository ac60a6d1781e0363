"""The charts of a player's ratings over time, for their profile."""

from dataclasses import dataclass
from math import ceil, floor
from typing import NamedTuple

from accounts.models import Player
from games.archive.profiles import RatingHistory, rating_histories
from games.engine.contract.title import AnyTitle
from games.tournaments.models import Rating

_LEFT, _TOP, _WIDTH, _HEIGHT = 32, 10, 318, 110


class Point(NamedTuple):
    x: float
    y: float


class GridLine(NamedTuple):
    value: int
    y: float


@dataclass(frozen=True, kw_only=True)
class RatingChart:
    """A player's rating in one title. `line` holds the points of an SVG polyline."""

    title: AnyTitle
    first: Rating
    now: Rating
    rating: float
    rank: int
    line: str
    end: Point
    grid: list[GridLine]


def rating_charts(player: Player) -> list[RatingChart]:
    """Return a chart for each title in which the player has a rating."""
    return [_chart(history) for history in rating_histories(player)]


def _chart(history: RatingHistory) -> RatingChart:
    # Everyone begins at 0.
    values = [0.0] * (history.first.played == 1) + history.printed
    low, high = 2 * floor(min(values) / 2), 2 * ceil(max(values) / 2 + 0.01)
    points = [
        Point(round(_LEFT + _WIDTH * n / (len(values) - 1), 1), _height(value, low, high))
        for n, value in enumerate(values)
    ]
    return RatingChart(
        title=history.title,
        first=history.first,
        now=history.now,
        rating=history.printed[-1],
        rank=history.rank,
        line=" ".join(f"{x},{y}" for x, y in points),
        end=points[-1],
        grid=[GridLine(n, _height(n, low, high)) for n in (low, (low + high) // 2, high)],
    )


def _height(value: float, low: int, high: int) -> float:
    return round(_TOP + _HEIGHT * (high - value) / (high - low), 1)
