"""A local search that improves rounds by swapping two entrants at a time, for a set effort."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

from games.tournaments.drawing.seatings import PairingHistory

# A round, and two places in it, each a table and a seat. The search makes too many to name them.
Swap = tuple[int, int, int, int, int]

_NEAR_TABLES, _MOST_CLASHES = 12, 24
# Like points matter more than small tables.
_POINTS_WEIGHT = 20


class Search:
    """Improves `rounds` in place. It numbers entrants from 0, by their index in `entrants`.

    With `leads`, seat 0 of each table passes only to someone who is due it just as much.
    """

    def __init__(
        self,
        entrants: Sequence[int],
        rounds: list[list[list[int]]],
        past: PairingHistory,
        random: Random,
        points: Sequence[float] = (),
        leads: Sequence[float] = (),
    ) -> None:
        self.rounds, self._random, self._points, self._leads = rounds, random, points, leads
        self._largest = max(map(len, rounds[0]))
        self._small = [past.small_tables[entrant] for entrant in entrants]
        self._met = [[0] * len(entrants) for _ in entrants]
        number = {entrant: n for n, entrant in enumerate(entrants)}
        for (one, other), count in past.meetings.items():
            if one in number and other in number:
                self._meet(number[one], [number[other]], count)
        # What these rounds add to the sum of each pair's repeats, squared.
        self.cost = 0
        for table in (table for tables in rounds for table in tables):
            for seat, entrant in enumerate(table):
                self.cost += self._cost_of_joining(entrant, table[:seat], -1)
                self._meet(entrant, table[:seat], 1)
                self._small[entrant] += len(table) < self._largest

    def remove_repeats(self, budget: int) -> None:
        """Tabu search: make the best swap of someone who meets again, even if it is a step back."""
        best, kept, step = self.cost, self._copy(), 0
        barred: dict[tuple[int, int, int], int] = {}
        while self.cost and budget > 0:
            step, offers = step + 1, []
            clashes = self._clashes()
            budget -= len(self.rounds) * len(self.rounds[0])
            for place in self._random.sample(clashes, min(len(clashes), _MOST_CLASHES)):
                for swap in self._swaps_of(*place):
                    budget -= 1
                    change = self._change_in_repeats(swap)
                    if barred.get(self._pair(swap), 0) < step or self.cost + change < best:
                        offers.append((change, swap))
            if offers:
                least = min(offers)[0]
                level = [swap for change, swap in offers if change == least]
                self._random.shuffle(level)
                swap = min(level[:_MOST_CLASHES], key=self._change_in_the_rest)
                barred[self._pair(swap)] = step + self._random.randint(4, 40)
                self._make(swap)
            if self.cost < best:
                best, kept = self.cost, self._copy()
        self._go_back_to(kept)

    def even_out(self, tries: int, *, small_first: bool = False) -> None:
        """Keep random swaps that are no worse for repeats, and then points and small tables."""
        random, count = self._random, len(self.rounds[0])
        for _ in range(tries if count > 1 else 0):
            number, here = random.randrange(len(self.rounds)), random.randrange(count)
            # Small tables come last, and need to reach everyone unless points are to be kept alike.
            if not self._points and random.random() < 0.5:
                there = count - 1 - random.randrange(min(count, self._largest - 1))
            else:
                there = random.choice(self._near(here))
            seats = (random.randrange(len(self.rounds[number][table])) for table in (here, there))
            swap = (number, here, next(seats), there, next(seats))
            if here != there and self._is_allowed(swap):
                change = small_first and self._change_in_small_tables(swap)
                change = change or self._change_in_repeats(swap)
                if change < 0 or (change == 0 and self._change_in_the_rest(swap) <= 0):
                    self._make(swap)

    def _clashes(self) -> list[tuple[int, int, int]]:
        met = self._met
        return [
            (number, place, seat)
            for number, tables in enumerate(self.rounds)
            for place, table in enumerate(tables)
            for pair in combinations(table, 2)
            if met[pair[0]][pair[1]] > 1
            for seat in map(table.index, pair)
        ]

    def _near(self, table: int) -> range:
        return range(max(0, table - _NEAR_TABLES), min(len(self.rounds[0]), table + _NEAR_TABLES))

    def _swaps_of(self, number: int, here: int, seat: int) -> Iterable[Swap]:
        tables = self.rounds[number]
        swaps = (
            (number, here, seat, there, other)
            for there in self._near(here)
            if there != here
            for other in range(len(tables[there]))
        )
        return filter(self._is_allowed, swaps) if self._leads else swaps

    def _pair(self, swap: Swap) -> tuple[int, int, int]:
        number, here, seat, there, other = swap
        one, two = self.rounds[number][here][seat], self.rounds[number][there][other]
        return (number, one, two) if one < two else (number, two, one)

    def _is_allowed(self, swap: Swap) -> bool:
        _, _, seat, _, other = swap
        if not self._leads or (seat == 0) == (other == 0):
            return True
        _, one, two = self._pair(swap)
        return self._leads[one] == self._leads[two]

    def _change_in_repeats(self, swap: Swap) -> int:
        number, here, seat, there, other = swap
        first, second = self.rounds[number][here], self.rounds[number][there]
        one, two = first[seat], second[other]
        return (
            self._cost_of_joining(one, second, two)
            + self._cost_of_joining(two, first, one)
            - self._gain_of_leaving(one, first)
            - self._gain_of_leaving(two, second)
        )

    def _cost_of_joining(self, entrant: int, table: list[int], leaver: int) -> int:
        met, cost = self._met[entrant], 0
        for other in table:
            if met[other] and other != leaver:
                cost += 2 * met[other] - 1
        return cost

    def _gain_of_leaving(self, entrant: int, table: list[int]) -> int:
        met, gain = self._met[entrant], 0
        for other in table:
            if met[other] > 1:
                gain += 2 * met[other] - 3
        return gain

    def _change_in_small_tables(self, swap: Swap) -> int:
        number, here, seat, there, other = swap
        first, second = self.rounds[number][here], self.rounds[number][there]
        shift = (len(second) < self._largest) - (len(first) < self._largest)
        return 2 * shift * (self._small[first[seat]] - self._small[second[other]] + shift)

    def _change_in_the_rest(self, swap: Swap) -> float:
        number, here, seat, there, other = swap
        first, second = self.rounds[number][here], self.rounds[number][there]
        one, two = first[seat], second[other]
        change: float = self._change_in_small_tables(swap)
        if points := self._points:
            for table, goes, comes in ((first, one, two), (second, two, one)):
                change += _POINTS_WEIGHT * sum(
                    (points[comes] - points[stays]) ** 2 - (points[goes] - points[stays]) ** 2
                    for stays in table
                    if stays != goes
                )
        return change

    def _make(self, swap: Swap) -> None:
        self.cost += self._change_in_repeats(swap)
        number, here, seat, there, other = swap
        first, second = self.rounds[number][here], self.rounds[number][there]
        one, two = first[seat], second[other]
        self._meet(one, first, -1)
        self._meet(two, second, -1)
        first[seat], second[other] = two, one
        self._meet(one, second, 1)
        self._meet(two, first, 1)
        shift = (len(second) < self._largest) - (len(first) < self._largest)
        self._small[one] += shift
        self._small[two] -= shift

    def _meet(self, entrant: int, table: list[int], times: int) -> None:
        for other in table:
            if other != entrant:
                self._met[entrant][other] += times
                self._met[other][entrant] += times

    def _copy(self) -> list[list[list[int]]]:
        return [[table.copy() for table in tables] for tables in self.rounds]

    def _go_back_to(self, rounds: list[list[list[int]]]) -> None:
        """Restore earlier rounds by making swaps, so that the counts stay correct."""
        for number, (tables, wanted) in enumerate(zip(self.rounds, rounds, strict=True)):
            where = {entrant: place for place, table in enumerate(tables) for entrant in table}
            for here, table in enumerate(wanted):
                for entrant in table:
                    if (there := where[entrant]) != here:
                        seat = next(s for s, e in enumerate(tables[here]) if e not in table)
                        where[tables[here][seat]], where[entrant] = there, here
                        self._make((number, here, seat, there, tables[there].index(entrant)))
                tables[here][:] = table
