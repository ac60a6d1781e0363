"""For a board that cannot be solved: how many turns each pawn would need by itself."""

import math
from functools import lru_cache

import numpy as np

from games.titles.free_willy.bots.expert.transitions import transitions_of
from games.titles.free_willy.rules.board import Board
from games.titles.free_willy.rules.routes import FINISH, routes_of
from games.titles.free_willy.rules.turns import DIE

_TURNS_AHEAD = 100


class Paces:
    """Stands in for `Duels`: the pawn that needs fewer turns is the likelier to finish first."""

    def __init__(self, board: Board, seats: int) -> None:
        tables, progress = transitions_of(board), routes_of(board).progress
        stones = np.arange(len(tables.stones))[:, None]
        # With the other pawn on START, Willy does nothing.
        ends = tables.landed[tables.counted, 0]
        to_go = [float(progress[FINISH] - progress[space]) for space in tables.spaces]
        turns = np.tile(to_go, (len(stones), 1)) * len(DIE) / sum(DIE)
        for _ in range(_TURNS_AHEAD):
            turns = 1 + turns[stones, ends].min(1).mean(0)
            turns[:, tables.finish] = 0
            # By how many other turns come before the pawn's own.
            self._turns = []
            for _ in range(seats):
                turns = turns[tables.sailed[:, :, None], tables.spotted].mean(0)
                self._turns.append(turns)

    def chance(self, stone: int, first: int, second: int, wait: int, gap: int) -> float:
        own, other = self._turns[wait][stone, first], self._turns[wait + gap][stone, second]
        # Moving first wins a tie, and a longer race is less certain.
        return (1 + math.erf((other - own + 0.5) / math.sqrt(own + other))) / 2


@lru_cache(maxsize=4)
def paces_of(board: Board, seats: int) -> Paces:
    return Paces(board, seats)
