"""A player's ratings over time, as figures for a profile's charts."""

from math import ceil, floor
from typing import Any

from accounts.models import Player
from games.titles import TITLES
from games.tournaments.ratings.updating import leaders

_MOST_MATCHES = 200
_LEFT, _TOP, _WIDTH, _HEIGHT = 32, 10, 318, 110


def charts_of(player: Player) -> list[dict[str, Any]]:
    charts = []
    for slug, title in TITLES.items():
        if rows := list(player.ratings.filter(game=slug).order_by("-played")[:_MOST_MATCHES])[::-1]:
            # Everyone begins at 0.
            values = [0.0] * (rows[0].played == 1) + [row.shown for row in rows]
            low, high = 2 * floor(min(values) / 2), 2 * ceil(max(values) / 2 + 0.01)
            points = [
                (round(_LEFT + _WIDTH * n / (len(values) - 1), 1), _height(value, low, high))
                for n, value in enumerate(values)
            ]
            charts.append(
                {
                    "title": title,
                    "first": rows[0],
                    "now": rows[-1],
                    "rank": 1 + leaders(slug).filter(shown__gt=rows[-1].shown).count(),
                    "line": " ".join(f"{x},{y}" for x, y in points),
                    "end": points[-1],
                    "levels": [(n, _height(n, low, high)) for n in (low, (low + high) // 2, high)],
                }
            )
    return charts


def _height(value: float, low: int, high: int) -> float:
    return round(_TOP + _HEIGHT * (high - value) / (high - low), 1)
