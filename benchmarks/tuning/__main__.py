"""Play, learn, and repeat. The same seed and counts give the same weights on one machine."""

import argparse
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from benchmarks.tuning.learning import Learner, Memory, untrained
from benchmarks.tuning.self_play import play_match
from games.titles.white_whale.expert import network
from games.titles.white_whale.expert.features import describe
from games.titles.white_whale.expert.outlook import Stage, outlook_of, rows_of
from games.titles.white_whale.expert.playout import SeededChance, dealt
from games.titles.white_whale.expert.sketch import sketch_of
from games.titles.white_whale.options import read_options
from games.titles.white_whale.view import view

SEAT_COUNTS = (3, 4)
MEMORY, BATCH = 200_000, 192
FIRST_RATE, LAST_RATE = 2e-3, 4e-4


def tune(generations, matches, seed, output):
    random = np.random.default_rng(seed)
    learners = {side: Learner(untrained(random, _example())) for side in network.SIDES}
    memories = defaultdict(lambda: Memory(MEMORY))
    for generation in range(generations):
        networks = {side: learner.average for side, learner in learners.items()}
        winners, rounds = Counter(), 0
        for number in range(matches):
            seats = SEAT_COUNTS[number % 2]
            table, lessons = play_match(networks, random, seats)
            winners[table.winner] += 1
            rounds += table.round
            for side, features, worth in lessons:
                memories[side, seats].add(features, worth)
        rate = FIRST_RATE * (LAST_RATE / FIRST_RATE) ** (generation / generations)
        for side, learner in learners.items():
            for _ in range(matches):
                learner.step([memories[side, n].sample(random, BATCH) for n in SEAT_COUNTS], rate)
        _save(networks, output)
        print(
            f"generation {generation + 1}: the Whale won {winners['whale'] / matches:.0%} and drew "
            f"{winners['nobody'] / matches:.0%} in {rounds / matches:.1f} rounds; "
            f"{time.process_time():.0f} s of CPU so far",
            flush=True,
        )


def _example():
    options = read_options({}, 3)
    seen = view(dealt(3, options, SeededChance(0)), 0)
    outlook = outlook_of(seen, options, 0, None)
    return describe(outlook, rows_of([sketch_of(outlook.sea, seen, 0)], Stage.KEPT))


def _save(networks, output):
    arrays = {
        f"{side}.{name}": part.astype(np.float16)
        for side, parts in networks.items()
        for name, part in parts._asdict().items()
    }
    with output.open("wb") as file:
        np.savez(file, **arrays)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=120)
    parser.add_argument("--matches", type=int, default=200, help="in each generation")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=network.WEIGHTS)
    tune(**vars(parser.parse_args()))
