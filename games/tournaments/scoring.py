"""Points, tie-breaks and ranks, worked out from results alone, with no Django."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import lcm
from typing import Any, NamedTuple, SupportsFloat

from games.engine.contract.title import Outcome
from games.tournaments.drawing.seatings import Seats, present

TOP_POINTS = 6


class PlayedMatch(NamedTuple):
    """One match. It has no outcome while it runs, or if it was called off."""

    seats: Seats
    outcome: Outcome | None


@dataclass
class Score:
    """An entrant's score. `points` are net of `penalty`, and `opponents` is their mean a match."""

    points: Fraction = Fraction(0)
    penalty: Fraction = Fraction(0)
    played: int = 0
    wins: int = 0
    opponents: Fraction = Fraction(0)

    @property
    def key(self) -> tuple[float, int, Fraction]:
        """The sort key: lower is better. Points are exact as floats, which sort faster."""
        return -float(self.points), -self.wins, -self.opponents


def points_for(places: Sequence[int]) -> list[Fraction]:
    """Return each seat's points: from 6 down to 0 in even steps, shared where a place is shared."""
    step = Fraction(TOP_POINTS, len(places) - 1)

    def points(place: int) -> Fraction:
        ahead, level = sum(other < place for other in places), places.count(place)
        return TOP_POINTS - step * (ahead + Fraction(level - 1, 2))

    return [points(place) for place in places]


@cache
def points_shown(places: tuple[int, ...]) -> tuple[float, ...]:
    """Return each seat's points as floats, for display."""
    return tuple(map(float, points_for(places)))


def points_in_words(points: SupportsFloat) -> str:
    """Write `1 point` or `4.5 points`."""
    figure = f"{float(points):g}"
    return "1 point" if figure == "1" else f"{figure} points"


def scores(
    matches: Iterable[PlayedMatch], penalties: Mapping[int, Fraction] | None = None
) -> defaultdict[int, Score]:
    """Return each entrant's score. Fillers and unfinished matches count for nothing."""
    ended = [(match.seats, match.outcome) for match in matches if match.outcome]
    # Fractions are slow to add, so the sums are of whole multiples of a common unit.
    worth = {places: points_for(places) for places in {outcome.places for _, outcome in ended}}
    scale = lcm(*(points.denominator for earned in worth.values() for points in earned))
    units = {places: [int(one * scale) for one in earned] for places, earned in worth.items()}
    found: defaultdict[int, Score] = defaultdict(Score)
    totals: defaultdict[int, int] = defaultdict(int)
    sat_with: defaultdict[int, list[int]] = defaultdict(list)
    for seats, outcome in ended:
        people, earned = present(seats), units[outcome.places]
        for seat, entrant in enumerate(seats):
            if entrant is not None:
                totals[entrant] += earned[seat]
                found[entrant].played += 1
                found[entrant].wins += seat in outcome.winners
                sat_with[entrant] += people
    # Before penalties, which should cost nobody else a place.
    finer = lcm(*(score.played for score in found.values()))
    strength = {entrant: totals[entrant] * finer // found[entrant].played for entrant in found}
    for entrant, score in found.items():
        others = [strength[other] for other in sat_with[entrant] if other != entrant]
        score.points = Fraction(totals[entrant], scale)
        score.opponents = Fraction(sum(others), scale * finer * len(others))
    for entrant, penalty in (penalties or {}).items():
        found[entrant].penalty = penalty
        found[entrant].points -= penalty
    return found


def ranked(entrants: Iterable[int], key: Callable[[int], Any]) -> dict[int, int]:
    """Return each entrant's rank, best first. Entrants with equal keys share a rank."""
    keys = {entrant: key(entrant) for entrant in entrants}
    ranks: dict[int, int] = {}
    above = None
    for position, entrant in enumerate(sorted(keys, key=keys.__getitem__), start=1):
        is_level = above is not None and keys[above] == keys[entrant]
        ranks[entrant], above = ranks[above or 0] if is_level else position, entrant
    return ranks


def decimals_to_tell_apart(values: Iterable[Fraction]) -> int:
    """Return the fewest decimals, from 2, at which no two different values look the same."""
    distinct = set(values)
    return next(
        (n for n in range(2, 9) if len({round(v, n) for v in distinct}) == len(distinct)), 9
    )
