"""The chart of each side's chance, as shapes in a square of 100 that a page can stretch."""

from dataclasses import dataclass

from games.analysis.report import Analysis
from games.engine.scenes.svg import through

_MOST_LABELS = 8


@dataclass(frozen=True)
class Band:
    """A side's share of the height. The first side's is at the bottom."""

    outline: str
    colour: str


@dataclass(frozen=True)
class Mark:
    """A label at a place across and down, both in per cent, written as SVG needs them."""

    text: int
    x: str
    y: str = ""


@dataclass(frozen=True)
class Chart:
    bands: list[Band]
    rounds: list[Mark]
    slips: list[Mark]


def chance_chart(analysis: Analysis, colours: list[str], last_event: int) -> Chart:
    """Events run from left to right, as they do on the replay's slider."""
    sides = analysis.sides

    def across(seq: float) -> float:
        return 100 * (seq - 1) / (last_event - 1)

    def shares(chances: tuple[float, ...]) -> list[float]:
        return [chances[side.seats[0]] for side in sides]

    points = [(0.0, [side.start for side in sides])]
    for move in analysis.moves:
        points += [(across(move.seq), shares(chances)) for chances in (move.before, move.chances)]
    points.append((100.0, [side.result for side in sides]))

    def edge(below: int) -> list[tuple[float, float]]:
        return [(x, 100 - 100 * sum(chances[:below])) for x, chances in points]

    bands = [
        Band(through([*edge(n + 1), *reversed(edge(n))]) + "Z", colours[side.seats[0]])
        for n, side in enumerate(sides)
    ]
    firsts = {move.round: move.seq for move in reversed(analysis.moves)}
    step = 1 + len(firsts) // _MOST_LABELS
    rounds = [Mark(n, f"{across(firsts[n]):.2f}%") for n in sorted(firsts)[::step]]
    slips = []
    for number, move in enumerate(analysis.costliest, start=1):
        side = next(n for n, side in enumerate(sides) if move.seat in side.seats)
        height = sum(shares(move.chances)[: min(side + 1, len(sides) - 1)])
        slips.append(Mark(number, f"{across(move.seq):.2f}%", f"{100 - 100 * height:.2f}%"))
    return Chart(bands, rounds, slips)
