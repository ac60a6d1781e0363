"""The chart of each side's chance of winning, drawn in a 100 by 100 box that the page stretches."""

from dataclasses import dataclass

from games.analysis.report import Analysis
from games.engine.scenes.svg import outline_through

_MOST_LABELS = 8


@dataclass(frozen=True)
class Band:
    """A side's share of the height. The first side's is at the bottom."""

    outline: str
    colour: str


@dataclass(frozen=True)
class Label:
    """A number on the chart. `x` and `y` are percentages, written as SVG needs them."""

    text: int
    x: str
    y: str = ""


@dataclass(frozen=True)
class ChanceChart:
    bands: list[Band]
    rounds: list[Label]
    mistakes: list[Label]


def chance_chart(analysis: Analysis, colours: list[str], last_event: int) -> ChanceChart:
    """Lay out the chart, with events from left to right as on the replay's slider."""
    sides = analysis.sides

    def across(seq: float) -> float:
        return 100 * (seq - 1) / (last_event - 1)

    def shares(chances: tuple[float, ...]) -> list[float]:
        return [chances[side.seats[0]] for side in sides]

    points = [(0.0, [side.start for side in sides])]
    for move in analysis.moves:
        points += [(across(move.seq), shares(chances)) for chances in (move.before, move.chances)]
    # A resignation or a ruling is no part of play, so the chart stays level to its end.
    points.append((100.0, [side.on_board for side in sides]))

    def edge(below: int) -> list[tuple[float, float]]:
        return [(x, 100 - 100 * sum(chances[:below])) for x, chances in points]

    bands = [
        Band(outline_through([*edge(n + 1), *reversed(edge(n))]) + "Z", colours[side.seats[0]])
        for n, side in enumerate(sides)
    ]
    firsts = {move.round: move.seq for move in reversed(analysis.moves)}
    step = 1 + len(firsts) // _MOST_LABELS
    rounds = [Label(n, f"{across(firsts[n]):.2f}%") for n in sorted(firsts)[::step]]
    mistakes = []
    for number, move in enumerate(analysis.costliest, start=1):
        side = next(n for n, side in enumerate(sides) if move.seat in side.seats)
        height = sum(shares(move.chances)[: min(side + 1, len(sides) - 1)])
        mistakes.append(Label(number, f"{across(move.seq):.2f}%", f"{100 - 100 * height:.2f}%"))
    return ChanceChart(bands, rounds, mistakes)
