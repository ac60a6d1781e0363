"""Playing on from a sampled position, by the real rules."""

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
    """Repeatable chance for a bot's own trials. It has nothing to do with a match's secret."""

    def __init__(self, seed: float) -> None:
        self._random = Random(seed)

    def pick(self, outcomes: Sequence[T]) -> T:
        return outcomes[int(self._random.random() * len(outcomes))]


def play(position: Position, seat: int, moves: Iterable[str], chance: Chance) -> Position:
    """Return the position after a seat's moves. Raises `IllegalMove`."""
    for move in moves:
        position = reduce(evolve, decide(position, seat, move, chance), position)
    return position


def dealt_position(seats: int, options: WhiteWhaleOptions, chance: Chance) -> Position:
    """Return a new match's position after the deal."""
    position = initial_position(seats, options)
    return reduce(evolve, setup(position, chance), position)


def score(position: Position, seat: int) -> float:
    """Return 1 if the seat's side won a finished match, 0.5 for a draw, and otherwise 0."""
    if position.winner == Winner.NOBODY:
        return 0.5
    return float((position.winner == Winner.WHALE) == (seat == WHALE))
