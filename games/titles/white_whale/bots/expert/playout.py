"""Playing on from an imagined table, by the real rules."""

from collections.abc import Iterable, Sequence
from functools import reduce
from random import Random
from typing import TypeVar

from games.engine.contract.chance import Chance
from games.titles.white_whale.rules.apply_events import evolve
from games.titles.white_whale.rules.events import Winner
from games.titles.white_whale.rules.options import WhiteWhaleOptions
from games.titles.white_whale.rules.position import WHALE, Position, initial_position
from games.titles.white_whale.rules.turns import decide, setup

T = TypeVar("T")


class SeededChance:
    """Chance for imagined draws. It has nothing to do with a match's own."""

    def __init__(self, seed: float) -> None:
        self._random = Random(seed)

    def pick(self, outcomes: Sequence[T]) -> T:
        return outcomes[int(self._random.random() * len(outcomes))]


def play(table: Position, seat: int, moves: Iterable[str], chance: Chance) -> Position:
    for move in moves:
        table = reduce(evolve, decide(table, seat, move, chance), table)
    return table


def dealt(seats: int, options: WhiteWhaleOptions, chance: Chance) -> Position:
    table = initial_position(seats, options)
    return reduce(evolve, setup(table, chance), table)


def score(table: Position, seat: int) -> float:
    """What a finished hunt is worth to a seat. A draw counts half."""
    if table.winner == Winner.NOBODY:
        return 0.5
    return float((table.winner == Winner.WHALE) == (seat == WHALE))
