"""Table sizes, and counts of who has met whom and sat where."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from games.engine.contract.title import AnyTitle
from games.engine.refusals import BadInput

MAX_ENTRANTS, MAX_ROUNDS = 1000, 20

# Entrants in seat order, with None for a filler; and the tables of one round.
Seats = list[int | None]
Seating = list[Seats]


def check_field(title: AnyTitle, entrants: int) -> None:
    """Raise `BadInput` unless a tournament of this title can begin with so many."""
    if not (least := min(title.seat_counts)) <= entrants <= MAX_ENTRANTS:
        why = f"A tournament of {title.name} takes {least} to {MAX_ENTRANTS:,} entrants"
        raise BadInput(f"{why}, not {entrants:,}.", field="entrants")


def table_sizes(entrants: int, most: int) -> list[int]:
    """Return the sizes of the fewest tables, which differ by 1 at most. Fillers are not counted."""
    tables = -(-entrants // most)
    return [entrants // tables + (n < entrants % tables) for n in range(tables)]


def present(seats: Seats) -> list[int]:
    """Return the entrants at a table, without its fillers."""
    return [entrant for entrant in seats if entrant is not None]


class PairingHistory:
    """Counts of meetings, seats and small tables over some rounds."""

    def __init__(self, rounds: Iterable[Seating] = ()) -> None:
        self.meetings: Counter[tuple[int, int]] = Counter()
        self.rounds: Counter[int] = Counter()
        self.small_tables: Counter[int] = Counter()
        self.seats: Counter[tuple[int, int]] = Counter()
        self._first_seats_due: dict[int, float] = {}
        for seating in rounds:
            self.add(seating)

    def add(self, seating: Seating) -> None:
        tables = [present(seats) for seats in seating]
        largest, share = max(map(len, tables)), len(tables) / sum(map(len, tables))
        for table in tables:
            self.meetings.update(combinations(sorted(table), 2))
            for seat, entrant in enumerate(table):
                self.rounds[entrant] += 1
                self.small_tables[entrant] += len(table) < largest
                self.seats[entrant, seat] += 1
                self._first_seats_due[entrant] = self._first_seats_due.get(entrant, 0) + share

    def lead(self, entrant: int) -> float:
        """Return an entrant's turns in seat 0, less their fair share of the rounds they played."""
        return round(self.seats[entrant, 0] - self._first_seats_due.get(entrant, 0), 6)


class Range(NamedTuple):
    least: int
    most: int


@dataclass(frozen=True)
class Fairness:
    """How fair some rounds are. Each range is of the counts that single entrants have."""

    repeats: int
    first_seats: Range
    small_tables: Range


def fairness(rounds: Sequence[Seating]) -> Fairness:
    """Count the repeated meetings, turns in seat 0 and small tables in some rounds."""
    past = PairingHistory(rounds)
    first = [past.seats[entrant, 0] for entrant in past.rounds]
    small = [past.small_tables[entrant] for entrant in past.rounds]
    repeats = sum(count - 1 for count in past.meetings.values())
    return Fairness(repeats, Range(min(first), max(first)), Range(min(small), max(small)))
