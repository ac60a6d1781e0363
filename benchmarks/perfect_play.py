"""The exact chances of a perfect Free Willy player against one who chooses at random."""

import numpy as np

from games.titles.free_willy.bots.expert.solver import Sweep, best
from games.titles.free_willy.bots.expert.transitions import transitions_of
from games.titles.free_willy.rules.position import Stone

SWEEPS = 100


def against_random(board):
    """The perfect player's chance when it goes first, and when it goes second."""
    transitions = transitions_of(board)
    sweep, count = Sweep(transitions), len(transitions.spaces)
    offered = transitions.is_offered[:, :, None, :, None].astype(np.float32)

    def turn(others, choose):
        return sweep.before_spin(sweep.before_roll(others, choose))

    def at_random(roll, moves):
        return (moves * offered[roll]).sum(0) / np.maximum(1, offered[roll].sum(0))

    solved = perfect = careless = np.zeros((len(transitions.stones), count, count), np.float32)
    for _ in range(SWEEPS):
        solved = turn(solved, best)
    # The perfect player makes the moves that would be best against another like it.
    picks = []
    turn(solved, lambda roll, moves: picks.append(moves.argmax(0)[None]) or moves[0])
    for _ in range(SWEEPS // 2):
        perfect = turn(careless, lambda roll, moves: np.take_along_axis(moves, picks[roll], 0)[0])
        careless = turn(perfect, at_random)
    start = transitions.stone[Stone(f"c{len(board.channel) - 1}", "down")], 0, 0
    return float(perfect[start]), float(1 - careless[start])
