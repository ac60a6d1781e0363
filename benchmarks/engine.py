"""Free Willy with no server or database, beside boardgame.io's headless client."""

import random
import statistics
import time

from benchmarks.moves import peer
from games.titles import TITLES
from tests.playing import started


def moves_a_second(seconds):
    """Play at random for some seconds. Forced moves count, since the peer's game has no others."""
    moves, seed, began = 0, 0, time.perf_counter()
    while time.perf_counter() - began < seconds:
        draft, seed = started(TITLES["free-willy"], 2, seed=seed), seed + 1
        while waiting := draft.waiting_on:
            draft.play(waiting[0], random.choice(draft.legal(waiting[0])))
            moves += 1
    return moves / (time.perf_counter() - began)


def measure(arguments):
    ours = statistics.median(moves_a_second(arguments.seconds) for _ in range(arguments.repeats))
    theirs = statistics.median(run["moves_per_s"] for run in peer(arguments, "engine"))
    print(f"Engine: {ours:,.0f} moves/s; boardgame.io {theirs:,.0f}. Ratio: {ours / theirs:.2f}")
