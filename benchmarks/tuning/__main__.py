"""Play, learn, and repeat. The same seed and counts give the same weights on one machine."""

import argparse
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from benchmarks.tuning.learning import Learner, ReplayBuffer, untrained
from benchmarks.tuning.self_play import partner, play_match
from games.titles.white_whale.bots.expert import network
from games.titles.white_whale.bots.expert.fast_model import fast_position_of
from games.titles.white_whale.bots.expert.features import features_of
from games.titles.white_whale.bots.expert.planning_context import Stage, context_of, rows_of
from games.titles.white_whale.bots.expert.playout import SeededChance, dealt_position
from games.titles.white_whale.rules.options import OPTIONS
from games.titles.white_whale.rules.view import view

SEAT_COUNTS = (3, 4)
BUFFER_SIZE, BATCH = 200_000, 192
# The first and last learning rates, from nothing and from weights that are good already.
RATES, GENTLE_RATES = (2e-3, 4e-4), (8e-4, 2e-4)
# Good weights are left alone until there are enough positions not to spoil them.
WARM_UP_GENERATIONS = 8


def tune(generations, matches, seed, output, start, sparring):
    random = np.random.default_rng(seed)
    networks = {side: untrained(random, _example()) for side in network.SIDES}
    learners = {
        side: Learner(one) for side, one in (network.load(start) if start else networks).items()
    }
    first_rate, last_rate = GENTLE_RATES if start else RATES
    buffers = defaultdict(lambda: ReplayBuffer(BUFFER_SIZE))
    for generation in range(generations):
        networks = {side: learner.average for side, learner in learners.items()}
        winners, rounds = Counter(), 0
        for number in range(matches):
            seats = SEAT_COUNTS[number % 2]
            partners = partner(random) if sparring and random.random() < sparring else {}
            position, samples = play_match(networks, random, seats, partners)
            winners[position.winner] += 1
            rounds += position.round
            for side, features, worth in samples:
                buffers[side, seats].add(features, worth)
        rate = first_rate * (last_rate / first_rate) ** (generation / generations)
        for side, learner in learners.items():
            for _ in range(0 if start and generation < WARM_UP_GENERATIONS else matches):
                learner.step([buffers[side, n].sample(random, BATCH) for n in SEAT_COUNTS], rate)
        _save(networks, output)
        print(
            f"generation {generation + 1}: the Whale won {winners['whale'] / matches:.0%} and drew "
            f"{winners['nobody'] / matches:.0%} in {rounds / matches:.1f} rounds; "
            f"{time.process_time():.0f} s of CPU so far",
            flush=True,
        )


def _example():
    options = OPTIONS.read({}, 3)
    seen = view(dealt_position(3, options, SeededChance(0)), 0)
    context = context_of(seen, options, 0, None)
    return features_of(context, rows_of([fast_position_of(context.sea, seen, 0)], Stage.KEPT))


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
    parser.add_argument("--generations", type=int, default=150)
    parser.add_argument("--matches", type=int, default=200, help="in each generation")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=network.WEIGHTS)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--sparring", type=float, default=0, help="share of matches with a partner")
    tune(**vars(parser.parse_args()))
