"""For a board that cannot be solved: how many turns each pawn would need by itself."""

import math
from functools import lru_cache

import numpy as np

from games.titles.free_willy.bots.expert.transitions import transitions_of
from games.titles.free_willy.rules.board import Board
from games.titles.free_willy.rules.routes import FINISH, routes_of
from games.titles.free_willy.rules.turns import DIE

_TURNS_AHEAD = 100


class PaceEstimates:
    """Estimates `PairwiseChances`: the pawn that needs fewer turns is likelier to finish first."""

    def __init__(self, board: Board, seats: int) -> None:
        transitions, progress = transitions_of(board), routes_of(board).progress
        stones = np.arange(len(transitions.stones))[:, None]
        # With the other pawn on START, Willy does nothing.
        ends = transitions.landed[transitions.counted, 0]
        to_go = [float(progress[FINISH] - progress[space]) for space in transitions.spaces]
        turns = np.tile(to_go, (len(stones), 1)) * len(DIE) / sum(DIE)
        for _ in range(_TURNS_AHEAD):
            turns = 1 + turns[stones, ends].min(1).mean(0)
            turns[:, transitions.finish] = 0
            # By how many other turns come before the pawn's own.
            self._turns = []
            for _ in range(seats):
                turns = turns[transitions.sailed[:, :, None], transitions.spotted].mean(0)
                self._turns.append(turns)

    def chance(self, stone: int, first: int, second: int, wait: int, gap: int) -> float:
        """The first pawn's chance. The arguments are those of `PairwiseChances.chance`."""
        own, other = self._turns[wait][stone, first], self._turns[wait + gap][stone, second]
        # Moving first wins a tie, and a longer match is less certain.
        return (1 + math.erf((other - own + 0.5) / math.sqrt(own + other))) / 2


@lru_cache(maxsize=4)
def pace_estimates(board: Board, seats: int) -> PaceEstimates:
    """The estimates for a board, worked out once."""
    return PaceEstimates(board, seats)
