"""A run's results, in words and as JSON data."""

from dataclasses import dataclass
from typing import Any

from games.engine.contract.bots import plain_name
from games.engine.contract.title import AnyTitle
from games.engine.match.simulation import SimulationTotals
from games.engine.words.english import counted
from games.lab import measures
from games.lab.measures import Fairness, Rate, lengths, rate


@dataclass(frozen=True)
class Report:
    """`tallies` is by the value of the `swept` option. With no sweep there is one, under 0."""

    title: AnyTitle
    seats: tuple[str, ...]
    seed: int
    swept: str | None
    tallies: dict[int, SimulationTotals]
    seconds: float

    @property
    def sides(self) -> list[tuple[int, ...]]:
        return self.title.sides(len(self.seats))

    @property
    def side_names(self) -> list[str]:
        return [self.title.words.guide.sides.get(side[0], f"seat {side[0]}") for side in self.sides]

    @property
    def is_like_for_like(self) -> bool:
        """Between different bots, the results say more of the bots than of the rules."""
        return len(set(map(plain_name, self.seats))) == 1

    @property
    def total(self) -> SimulationTotals:
        total = SimulationTotals(0, [0] * len(self.seats))
        for tally in self.tallies.values():
            total.add(tally)
        return total

    @property
    def heading(self) -> str:
        matches = next(iter(self.tallies.values())).matches
        played = f"{matches:,} {'match' if matches == 1 else 'matches'}"
        each = f" at each {self.swept}" if self.swept else ""
        return f"{self.title.name}: {played}{each}, seed {self.seed}"

    def wins(self, tally: SimulationTotals) -> list[Rate]:
        return [rate(tally.wins[side[0]], tally.matches) for side in self.sides]


def as_data(found: Report) -> dict[str, Any]:
    data = _data(found, found.total) | {"seconds": round(found.seconds, 3), "seed": found.seed}
    if found.swept:
        rows = [{"value": value, **_data(found, tally)} for value, tally in found.tallies.items()]
        data |= {"fairness": None, "sweep": {"option": found.swept, "results": rows}}
    return data


def as_text(found: Report) -> str:
    lines = _sweep_lines(found) if found.swept else _single_lines(found, found.total)
    return "\n".join([found.heading, *lines])


def _data(found: Report, tally: SimulationTotals) -> dict[str, Any]:
    fairness = measures.fairness(measures.scores(tally, found.sides))
    return {
        "matches": tally.matches,
        "wins": tally.wins,
        "draws": tally.draws,
        "moves": tally.moves,
        "intervals": [[round(n, 4) for n in rate(wins, tally.matches)[1:]] for wins in tally.wins],
        "rounds": lengths(tally.rounds),
        "fairness": fairness if found.is_like_for_like else None,
    }


def _single_lines(found: Report, tally: SimulationTotals) -> list[str]:
    rows = [["", "bot", "wins", "share (95% interval)"]]
    for name, side, share in zip(found.side_names, found.sides, found.wins(tally), strict=True):
        bots = ", ".join(dict.fromkeys(plain_name(found.seats[seat]) for seat in side))
        rows.append([name, bots, f"{tally.wins[side[0]]:,}", str(share)])
    rows.append(["draws", "", f"{tally.draws:,}", str(rate(tally.draws, tally.matches))])
    long = lengths(tally.rounds)
    return [
        *_columns(rows),
        f"A match took {long.mean:.1f} rounds on average: from {long.shortest} to {long.longest}, "
        f"and half were over in {counted(long.median, 'round')}.",
        _verdict(found, tally),
    ]


def _verdict(found: Report, tally: SimulationTotals) -> str:
    if not found.is_like_for_like:
        return "To see whether the set-up is fair, put the same bot in every seat."
    scores = measures.scores(tally, found.sides)
    least, most = measures.fair_range(len(scores))
    span = f"{least:.0%} to {most:.0%}"
    ahead = max(zip(scores, found.side_names, strict=True))[1]
    match measures.fairness(scores):
        case Fairness.FAIR:
            return f"Fair between these bots: every side scores within {span}."
        case Fairness.UNFAIR:
            return f"Not fair between these bots: it favours {ahead}. Fair would be {span} each."
    return f"Too close to call: fair is {span} each. More --matches narrow the intervals."


def _sweep_lines(found: Report) -> list[str]:
    rows = [[found.swept or "", *found.side_names, "draws", "rounds", ""]]
    scores = {value: measures.scores(tally, found.sides) for value, tally in found.tallies.items()}
    for value, tally in found.tallies.items():
        fairness = measures.fairness(scores[value]) if found.is_like_for_like else ""
        draws, rounds = f"{tally.draws / tally.matches:.1%}", f"{lengths(tally.rounds).mean:.1f}"
        rows.append([str(value), *map(str, found.wins(tally)), draws, rounds, fairness])
    evenest = min(scores, key=lambda value: measures.unevenness(scores[value]))
    return [
        *_columns(rows),
        f"Wins, with 95% intervals. The most even was {found.swept}={evenest}.",
    ]


def _columns(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [f"  {'   '.join(map(str.ljust, row, widths))}".rstrip() for row in rows]
