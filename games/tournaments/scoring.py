"""Points, tie-breaks and standings. No Django: they follow from the results alone."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from games.engine.title import Outcome
from games.tournaments.drawing.seatings import Seats, present

TOP_POINTS = 6


@dataclass(frozen=True)
class Played:
    """One match. It has no outcome while it runs, or if it was called off."""

    seats: Seats
    outcome: Outcome | None


@dataclass
class Score:
    """`points` are after the `penalty`. `opponents` is the mean of their points a match."""

    points: Fraction = Fraction(0)
    penalty: Fraction = Fraction(0)
    played: int = 0
    wins: int = 0
    opponents: Fraction = Fraction(0)

    @property
    def key(self) -> tuple[Fraction, int, Fraction]:
        """Lower is better."""
        return -self.points, -self.wins, -self.opponents


def points_for(places: Sequence[int]) -> list[Fraction]:
    """From 6 down to 0 in even steps, shared among seats that share a place."""
    step = Fraction(TOP_POINTS, len(places) - 1)

    def points(place: int) -> Fraction:
        ahead, level = sum(other < place for other in places), places.count(place)
        return TOP_POINTS - step * (ahead + Fraction(level - 1, 2))

    return [points(place) for place in places]


def scores(
    matches: Iterable[Played], penalties: Mapping[int, Fraction] | None = None
) -> defaultdict[int, Score]:
    """Everyone's score. Fillers and unfinished matches count for nothing."""
    found: defaultdict[int, Score] = defaultdict(Score)
    met: defaultdict[int, list[int]] = defaultdict(list)
    for match in matches:
        if match.outcome:
            earned = points_for(match.outcome.places)
            for seat, entrant in enumerate(match.seats):
                if entrant is not None:
                    found[entrant].points += earned[seat]
                    found[entrant].played += 1
                    found[entrant].wins += seat in match.outcome.winners
                    met[entrant] += [other for other in present(match.seats) if other != entrant]
    # Before penalties, which should cost nobody else a place.
    strength = {entrant: score.points / score.played for entrant, score in found.items()}
    for entrant, others in met.items():
        found[entrant].opponents = sum((strength[o] for o in others), Fraction()) / len(others)
    for entrant, penalty in (penalties or {}).items():
        found[entrant].penalty = penalty
        found[entrant].points -= penalty
    return found


def ranked(entrants: Iterable[int], key: Callable[[int], Any]) -> dict[int, int]:
    """Each entrant's rank, best first. Equal keys share one."""
    keys = {entrant: key(entrant) for entrant in entrants}
    ranks: dict[int, int] = {}
    above = None
    for position, entrant in enumerate(sorted(keys, key=keys.__getitem__), start=1):
        is_level = above is not None and keys[above] == keys[entrant]
        ranks[entrant], above = ranks[above or 0] if is_level else position, entrant
    return ranks


def decimals_to_tell_apart(values: Iterable[Fraction]) -> int:
    """The fewest decimals, from 2, at which no two different values look the same."""
    distinct = set(values)
    return next(
        (n for n in range(2, 9) if len({round(v, n) for v in distinct}) == len(distinct)), 9
    )
