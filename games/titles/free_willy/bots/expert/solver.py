"""A match between two pawns, solved by value iteration.

Values are indexed by the vessel, the pawn that moves first, and the other pawn. With more seats
the same pair is solved with the other seats' spins in between.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from games.titles.free_willy.bots.expert.transitions import Transitions, transitions_of
from games.titles.free_willy.rules.board import Board
from games.titles.free_willy.rules.turns import DIE

Values = NDArray[np.float32]

# These bound the memory and the time by a count, so that every machine solves the same boards.
MAX_POSITIONS = 1_500_000
MAX_UPDATES = 200_000_000
MAX_SWEEPS = 600
# How far apart the bounds may be left: with two seats, and where the result is an estimate anyway.
_EXACT, _ROUGH = 2e-6, 0.005


class PairwiseChances:
    """Each pawn's chance of finishing before each other one."""

    def __init__(self, transitions: Transitions, seats: int, values: dict[int, Values]) -> None:
        self._values: dict[tuple[int, int], Values] = {}
        sweep = Sweep(transitions)
        for gap, value in values.items():
            self._values[gap, 0] = value
            for wait in range(1, seats - gap):
                self._values[gap, wait] = sweep.before_spin(self._values[gap, wait - 1])

    def chance(self, stone: int, first: int, second: int, wait: int, gap: int) -> float:
        """The first pawn's chance, if it moves after `wait` turns and the second `gap` later."""
        return float(self._values[gap, wait][stone, first, second])


class Sweep:
    """One sweep of value iteration: from the values after each step of a turn, those before it."""

    def __init__(self, transitions: Transitions) -> None:
        self._transitions, count = transitions, len(transitions.spaces)
        self._rows = np.arange(len(transitions.stones))[:, None] * count + transitions.counted
        self._landed = (np.arange(count) * count + transitions.landed).ravel()
        self._spun = [
            (((to[:, None] * count + left) * count)[:, :, None] + left[:, None]).astype(np.int32)
            for to, left in zip(transitions.sailed, transitions.spotted, strict=True)
        ]

    def before_spin(self, after: Values) -> Values:
        """Average the values over every spin."""
        total = np.zeros_like(after)
        for positions in self._spun:
            total += after.take(positions)
        return total / np.float32(len(self._spun))

    def before_roll(self, others: Values, choose: Callable[[int, Values], Values]) -> Values:
        """Average over every roll. `others` is the other pawn's chance after the move."""
        stones, count, _ = others.shape
        ended = 1 - others.reshape(stones, -1).take(self._landed, axis=1).reshape(others.shape)
        ended[:, self._transitions.finish] = 1
        by_row, total = ended.reshape(-1, count), np.zeros_like(others)
        for roll, rows in enumerate(self._rows):
            total += choose(roll, by_row.take(rows, axis=0))
        return total / np.float32(len(DIE))


def best(roll: int, moves: Values) -> Values:
    """Take the value of the best move in each position."""
    chosen: Values = moves.max(0)
    return chosen


@lru_cache(maxsize=4)
def solve(board: Board, seats: int) -> PairwiseChances | None:
    """Solve a board. Returns None if it is too large or too slow for the limits above."""
    transitions = transitions_of(board)
    shape = len(transitions.stones), len(transitions.spaces), len(transitions.spaces)
    positions = (seats - 1) * int(np.prod(shape))
    if positions > MAX_POSITIONS:
        return None
    # Whoever is to move when the sweeps run out is taken to lose. So one sweep and the next bound
    # the true chance from both sides, and they meet only if matches do end.
    sweep, values = (
        Sweep(transitions),
        {gap: np.zeros(shape, np.float32) for gap in range(1, seats)},
    )
    for _ in range(min(MAX_SWEEPS, MAX_UPDATES // (positions * seats // 2))):
        old, values = values, {gap: _turn(sweep, values[seats - gap], gap) for gap in values}
        apart = max(abs(values[gap] - old[gap])[:, :-1, :-1].max() for gap in values)
        if apart < (_EXACT if seats == 2 else _ROUGH):
            return PairwiseChances(
                transitions, seats, {gap: (values[gap] + old[gap]) / 2 for gap in values}
            )
    return None


def _turn(sweep: Sweep, others: Values, gap: int) -> Values:
    for _ in range(gap - 1):
        others = sweep.before_spin(others)
    return sweep.before_spin(sweep.before_roll(others, best))
