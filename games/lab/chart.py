"""A run's results as a picture: who wins, and how long a match takes."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.scenes.scene import Art, Point
from games.engine.scenes.svg import INK, PAPER, circle, element, label, line, outline_through
from games.lab.measures import Rate, fair_range, lengths
from games.lab.report import Report

_WIDTH, _HEIGHT = 900, 660
_LEFT, _RIGHT = 80, 860
# Told apart with any kind of colour vision.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7")
_GRID, _FAIR, _BAR = "#dccfae", "#e1efd3", "#7fa8c9"
_MOST_LABELS = 20


@dataclass(frozen=True)
class _Plot:
    """A panel with a column for each name, and a scale from 0 to `most`."""

    top: float
    bottom: float
    most: float
    names: Sequence[object]

    @property
    def column(self) -> float:
        return (_RIGHT - _LEFT) / len(self.names)

    def at(self, column: int, value: float) -> Point:
        height = (self.bottom - self.top) * value / self.most
        return _LEFT + (column + 0.5) * self.column, self.bottom - height

    def frame(self, heading: str, across: str, scale: str) -> list[str]:
        parts = [label(heading, (_WIDTH / 2, self.top - 20), 17)]
        for value in (self.most * quarter / 4 for quarter in range(5)):
            y = self.at(0, value)[1]
            parts += [line(outline_through([(_LEFT, y), (_RIGHT, y)]), _GRID, 1)]
            parts += [label(format(value, scale), (_LEFT - 30, y), 14)]
        for n in range(0, len(self.names), 1 + (len(self.names) - 1) // _MOST_LABELS):
            parts.append(label(str(self.names[n]), (self.at(n, 0)[0], self.bottom + 16), 14))
        return [*parts, label(across, (_WIDTH / 2, self.bottom + 38), 14)]


def chart(report: Report) -> Art:
    """Draw the wins above, and the lengths of the matches below."""
    parts = [
        element("rect", width=_WIDTH, height=_HEIGHT, fill=PAPER),
        label(report.heading, (_WIDTH / 2, 28), 22),
        label(", ".join(report.seats)[:100], (_WIDTH / 2, 54), 14),
        *_wins(report),
        *_lengths(report),
    ]
    return Art(_WIDTH, _HEIGHT, "".join(parts))


def _wins(report: Report) -> list[str]:
    plot = _Plot(110, 380, 1, list(report.totals_by_value) if report.swept else report.side_names)
    bottom, top = (plot.at(0, share)[1] for share in fair_range(len(report.sides)))
    parts = [
        element("rect", x=_LEFT, y=top, width=_RIGHT - _LEFT, height=bottom - top, fill=_FAIR),
        *plot.frame("Wins, with 95% intervals. The green band is fair.", report.swept or "", ".0%"),
    ]
    by_side = zip(*map(report.wins, report.totals_by_value.values()), strict=True)
    for side, (rates, name) in enumerate(zip(by_side, report.side_names, strict=True)):
        colour = _COLOURS[side]
        if not report.swept:
            x, y = plot.at(side, rates[0].share)
            parts += _dot(plot, side, rates[0], colour)
            parts.append(label(f"{rates[0].share:.1%}", (x + 40, y), 16, colour))
            continue
        parts.append(
            line(outline_through(plot.at(n, r.share) for n, r in enumerate(rates)), colour, 2.5)
        )
        parts += [part for n, one in enumerate(rates) for part in _dot(plot, n, one, colour)]
        x = _RIGHT - 115 * (len(report.sides) - side)
        parts += [circle((x, 418), 6, colour), label(name, (x + 50, 418), 15, colour)]
    return parts


def _dot(plot: _Plot, column: int, rate: Rate, colour: str) -> list[str]:
    (x, low), (_, high) = plot.at(column, rate.low), plot.at(column, rate.high)
    ends = [outline_through([(x - 5, y), (x + 5, y)]) for y in (low, high)]
    whisker = line("".join([outline_through([(x, low), (x, high)]), *ends]), colour, 1.5)
    return [whisker, circle(plot.at(column, rate.share), 5.5, colour)]


def _lengths(report: Report) -> list[str]:
    if report.swept:
        bars = {
            value: lengths(totals.rounds).mean for value, totals in report.totals_by_value.items()
        }
        heading, across = "Rounds in a match, on average", report.swept
    else:
        rounds = report.total.rounds
        bars = {n: rounds[n] for n in range(min(rounds), max(rounds) + 1)}
        heading, across = "Matches of each length", "rounds"
    plot = _Plot(480, 605, _round_above(max(bars.values())), list(bars))
    parts, width = plot.frame(heading, across, ",.0f"), min(60, 0.8 * plot.column)
    for column, value in enumerate(bars.values()):
        x, y = plot.at(column, value)
        size = {"x": x - width / 2, "y": y, "width": width, "height": plot.bottom - y}
        parts.append(element("rect", fill=_BAR, **size))
    return [*parts, line(outline_through([(_LEFT, plot.bottom), (_RIGHT, plot.bottom)]), INK, 1)]


def _round_above(value: float) -> int:
    """A top for a scale, whose quarters are round numbers."""
    quarters = (step * int(10**power) for power in range(8) for step in (1, 2, 3, 5))
    return 4 * next(quarter for quarter in quarters if 4 * quarter >= value)
