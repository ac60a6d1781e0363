"""Playing on from an imagined table, by the real rules."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from games.engine.chance import Chance
from games.titles.white_whale.evolution import evolve
from games.titles.white_whale.rules import decide
from games.titles.white_whale.table import Table

T = TypeVar("T")


class SeededChance:
    """Chance for imagined draws. It has nothing to do with a match's own."""

    def __init__(self, seed: float | str) -> None:
        self._random = Random(seed)

    def pick(self, outcomes: Sequence[T]) -> T:
        return outcomes[int(self._random.random() * len(outcomes))]


def play(table: Table, seat: int, moves: Iterable[str], chance: Chance) -> Table:
    for move in moves:
        for event in decide(table, seat, move, chance):
            table = evolve(table, event)
    return table
