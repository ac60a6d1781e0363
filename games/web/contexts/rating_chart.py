"""The charts of a player's ratings over time, for their profile."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor
from typing import NamedTuple

from accounts.models import Player
from games.engine.contract.title import AnyTitle
from games.titles import TITLES
from games.tournaments.models import Rating
from games.tournaments.ratings.leaderboard import PRINTED, rank_of

_MOST_MATCHES = 200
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
    charts = []
    for slug, title in TITLES.items():
        own = player.ratings.filter(game=slug).annotate(printed=PRINTED).order_by("-played")
        if rows := list(own[:_MOST_MATCHES])[::-1]:
            charts.append(_chart(title, rows, [row.printed for row in rows]))
    return charts


def _chart(title: AnyTitle, rows: Sequence[Rating], ratings: list[float]) -> RatingChart:
    # Everyone begins at 0.
    values = [0.0] * (rows[0].played == 1) + ratings
    low, high = 2 * floor(min(values) / 2), 2 * ceil(max(values) / 2 + 0.01)
    points = [
        Point(round(_LEFT + _WIDTH * n / (len(values) - 1), 1), _height(value, low, high))
        for n, value in enumerate(values)
    ]
    return RatingChart(
        title=title,
        first=rows[0],
        now=rows[-1],
        rating=ratings[-1],
        rank=rank_of(title.slug, ratings[-1]),
        line=" ".join(f"{x},{y}" for x, y in points),
        end=points[-1],
        grid=[GridLine(n, _height(n, low, high)) for n in (low, (low + high) // 2, high)],
    )


def _height(value: float, low: int, high: int) -> float:
    return round(_TOP + _HEIGHT * (high - value) / (high - low), 1)
