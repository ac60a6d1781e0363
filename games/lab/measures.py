"""Statistics of a run: win rates with their intervals, match lengths, and fairness."""

import math
from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from games.engine.match.simulation import SimulationTotals

_Z_95 = 1.96
# A side is fairly treated within a fifth of an even share: 40% to 60% with two sides.
TOLERANCE = 0.2


class Fairness(StrEnum):
    """Whether every side wins about its share, or there were too few matches to tell."""

    FAIR = "fair"
    UNFAIR = "unfair"
    UNSURE = "unsure"


class Rate(NamedTuple):
    """A share, and its 95% Wilson interval."""

    share: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.share:.1%} ({100 * self.low:.1f} to {100 * self.high:.1f})"


class Lengths(Struct):
    """How many rounds the matches took."""

    mean: float
    shortest: int
    median: int
    longest: int


def rate(count: float, matches: int) -> Rate:
    """The share that `count` is of `matches`, with its interval."""
    pad = _Z_95**2
    middle = (count + pad / 2) / (matches + pad)
    half = _Z_95 * math.sqrt(count * (matches - count) / matches + pad / 4) / (matches + pad)
    return Rate(count / matches, max(0.0, middle - half), min(1.0, middle + half))


def lengths(rounds: Counter[int]) -> Lengths:
    """Summarise how many matches took each number of rounds."""
    mean = sum(n * count for n, count in rounds.items()) / rounds.total()
    return Lengths(round(mean, 2), min(rounds), percentile(rounds, 50), max(rounds))


def percentile(rounds: Counter[int], percent: int) -> int:
    """The fewest rounds within which that share of the matches were over."""
    seen, wanted = 0, percent * rounds.total()
    return next(n for n in sorted(rounds) if 100 * (seen := seen + rounds[n]) >= wanted)


def scores(totals: SimulationTotals, sides: list[tuple[int, ...]]) -> list[Rate]:
    """Each side's wins, with the draws split evenly."""
    return [
        rate(totals.wins[side[0]] + totals.draws / len(sides), totals.matches) for side in sides
    ]


def fair_range(sides: int) -> tuple[float, float]:
    """The least and greatest share of wins that is fair for one side."""
    return (1 - TOLERANCE) / sides, (1 + TOLERANCE) / sides


def fairness(by_side: list[Rate]) -> Fairness:
    """Call the scores fair or unfair if their intervals leave no doubt, and otherwise unsure."""
    least, most = fair_range(len(by_side))
    if any(score.low > most or score.high < least for score in by_side):
        return Fairness.UNFAIR
    return (
        Fairness.FAIR
        if all(least <= s.low and s.high <= most for s in by_side)
        else Fairness.UNSURE
    )


def unevenness(by_side: list[Rate]) -> float:
    """How far the most uneven side's score is from an even share."""
    return max(abs(score.share - 1 / len(by_side)) for score in by_side)
