"""A run's results, in words and as JSON data."""

from dataclasses import dataclass
from typing import Any

from games.engine.contract.bots import canonical_bot_name
from games.engine.contract.title import AnyTitle
from games.engine.match.simulation import SimulationTotals
from games.engine.words.english import counted
from games.lab import measures
from games.lab.measures import Fairness, Rate, lengths, rate


@dataclass(frozen=True)
class Report:
    """A run's results, by the value of the `swept` option. With no sweep the one key is 0."""

    title: AnyTitle
    seats: tuple[str, ...]
    seed: int
    swept: str | None
    totals_by_value: dict[int, SimulationTotals]
    seconds: float
    # The id of the built-in variant that was played, or that a sweep began from.
    variant: str | None = None

    @property
    def sides(self) -> list[tuple[int, ...]]:
        return self.title.sides(len(self.seats))

    @property
    def side_names(self) -> list[str]:
        return [self.title.words.guide.sides.get(side[0], f"seat {side[0]}") for side in self.sides]

    @property
    def is_like_for_like(self) -> bool:
        """Say whether one bot plays every seat. Only then do results show the rules' balance."""
        return len(set(map(canonical_bot_name, self.seats))) == 1

    @property
    def total(self) -> SimulationTotals:
        total = SimulationTotals(0, [0] * len(self.seats))
        for totals in self.totals_by_value.values():
            total.add(totals)
        return total

    @property
    def heading(self) -> str:
        matches = next(iter(self.totals_by_value.values())).matches
        played = f"{matches:,} {'match' if matches == 1 else 'matches'}"
        each = f" at each {self.swept}" if self.swept else ""
        variant = f", variant {self.variant}" if self.variant else ""
        return f"{self.title.name}: {played}{each}, seed {self.seed}{variant}"

    def wins(self, totals: SimulationTotals) -> list[Rate]:
        return [rate(totals.wins[side[0]], totals.matches) for side in self.sides]


def as_data(report: Report) -> dict[str, Any]:
    """The report as `spyhop simulate --json` prints it."""
    data = _data(report, report.total) | {"seconds": round(report.seconds, 3), "seed": report.seed}
    if report.variant:
        data["variant"] = report.variant
    if report.swept:
        rows = [
            {"value": value, **_data(report, totals)}
            for value, totals in report.totals_by_value.items()
        ]
        data |= {"fairness": None, "sweep": {"option": report.swept, "results": rows}}
    return data


def as_text(report: Report) -> str:
    """The report as `spyhop simulate` prints it."""
    lines = _sweep_lines(report) if report.swept else _single_lines(report, report.total)
    return "\n".join([report.heading, *lines])


def _data(report: Report, totals: SimulationTotals) -> dict[str, Any]:
    fairness = measures.fairness(measures.scores(totals, report.sides))
    return {
        "matches": totals.matches,
        "wins": totals.wins,
        "draws": totals.draws,
        "moves": totals.moves,
        "intervals": [
            [round(n, 4) for n in rate(wins, totals.matches)[1:]] for wins in totals.wins
        ],
        "rounds": lengths(totals.rounds),
        "fairness": fairness if report.is_like_for_like else None,
    }


def _single_lines(report: Report, totals: SimulationTotals) -> list[str]:
    rows = [["", "bot", "wins", "share (95% interval)"]]
    for name, side, share in zip(report.side_names, report.sides, report.wins(totals), strict=True):
        bots = ", ".join(dict.fromkeys(canonical_bot_name(report.seats[seat]) for seat in side))
        rows.append([name, bots, f"{totals.wins[side[0]]:,}", str(share)])
    rows.append(["draws", "", f"{totals.draws:,}", str(rate(totals.draws, totals.matches))])
    length = lengths(totals.rounds)
    return [
        *_columns(rows),
        f"A match took {length.mean:.1f} rounds on average: "
        f"from {length.shortest} to {length.longest}, "
        f"and half were over in {counted(length.median, 'round')}.",
        _verdict(report, totals),
    ]


def _verdict(report: Report, totals: SimulationTotals) -> str:
    if not report.is_like_for_like:
        return "To see whether the set-up is fair, put the same bot in every seat."
    scores = measures.scores(totals, report.sides)
    least, most = measures.fair_range(len(scores))
    span = f"{least:.0%} to {most:.0%}"
    ahead = max(zip(scores, report.side_names, strict=True))[1]
    match measures.fairness(scores):
        case Fairness.FAIR:
            return f"Fair between these bots: every side scores within {span}."
        case Fairness.UNFAIR:
            return f"Not fair between these bots: it favours {ahead}. Fair would be {span} each."
    return f"Too close to call: fair is {span} each. More --matches narrow the intervals."


def _sweep_lines(report: Report) -> list[str]:
    rows = [[report.swept or "", *report.side_names, "draws", "rounds", ""]]
    scores = {
        value: measures.scores(totals, report.sides)
        for value, totals in report.totals_by_value.items()
    }
    for value, totals in report.totals_by_value.items():
        fairness = measures.fairness(scores[value]) if report.is_like_for_like else ""
        draws, rounds = f"{totals.draws / totals.matches:.1%}", f"{lengths(totals.rounds).mean:.1f}"
        rows.append([str(value), *map(str, report.wins(totals)), draws, rounds, fairness])
    evenest = min(scores, key=lambda value: measures.unevenness(scores[value]))
    return [
        *_columns(rows),
        f"Wins, with 95% intervals. The most even was {report.swept}={evenest}.",
    ]


def _columns(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [f"  {'   '.join(map(str.ljust, row, widths))}".rstrip() for row in rows]
