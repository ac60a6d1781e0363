"""Play, learn, and repeat. The same seed and counts give the same weights on one machine."""

import argparse
import time
from pathlib import Path

import numpy as np

from benchmarks.tuning.compiled_network import evaluators_of
from benchmarks.tuning.learning import Learner, ReplayBuffer, untrained
from benchmarks.tuning.self_play import play_match
from benchmarks.tuning.varied_options import varied_options
from games.titles.white_whale.bots.expert import network

SEAT_COUNTS = (3, 4)
BUFFER_SIZE, BATCH = 1_000_000, 256
# How many batches each network learns from, for each match that is played.
STEPS_A_MATCH = {"whale": 0.2, "boats": 0.3, "whereabouts": 0.03}
# The share of matches in which a side grabs hit points and crew, as people and simple bots do.
# The other side learns to meet that style too.
GREEDY_SHARES, GREED = {None: 0.78, "boats": 0.16, "whale": 0.06}, 4
# Good weights are left alone until there are enough positions not to spoil them.
WARM_UP_GENERATIONS = 10


def tune(generations, matches, seed, output, start, rates):
    random = np.random.default_rng(seed)
    networks = network.load(start) if start else {n: untrained(random) for n in network.NAMES}
    learners = {name: Learner(one) for name, one in networks.items()}
    buffers = {
        name: {seats: ReplayBuffer(BUFFER_SIZE, seats - 1) for seats in SEAT_COUNTS}
        for name in network.NAMES
    }
    for generation, rate in enumerate(np.geomspace(*rates, generations).tolist(), start=1):
        for greedy, share in GREEDY_SHARES.items():
            evaluators = evaluators_of(
                [
                    _greedy(one.average) if n == greedy else one.average
                    for n, one in learners.items()
                ]
            )
            for seats in SEAT_COUNTS:
                samples = _play(evaluators, seats, round(share * matches / 2), random)
                for number, name in enumerate(network.NAMES):
                    if name != greedy:
                        buffers[name][seats].add(samples[samples["network"] == number])
        for name, learner in learners.items():
            is_warming_up = start and generation <= WARM_UP_GENERATIONS
            for _ in range(0 if is_warming_up else round(matches * STEPS_A_MATCH[name])):
                learner.step([one.sample(random, BATCH) for one in buffers[name].values()], rate)
        _save({name: learner.average for name, learner in learners.items()}, output)
        print(f"generation {generation}: {time.process_time():.0f} s of CPU so far", flush=True)


def _greedy(weights):
    return weights._replace(from_guess=weights.from_guess + GREED)


def _play(evaluators, seats, matches, random):
    """The samples from some matches."""
    samples = [
        play_match(evaluators, seats, varied_options(random, seats), random.integers(2**32))[2]
        for _ in range(matches)
    ]
    return np.concatenate(samples, dtype=samples[0].dtype)


def _save(networks, output):
    arrays = {
        f"{name}.{field}": part.astype(np.float16)
        for name, parts in networks.items()
        for field, part in parts._asdict().items()
    }
    with output.open("wb") as file:
        np.savez(file, **arrays)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=200)
    parser.add_argument("--matches", type=int, default=1000, help="in each generation")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=network.WEIGHTS)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument(
        "--rates", type=float, nargs=2, default=(2e-3, 5e-4), help="first and last learning rate"
    )
    tune(**vars(parser.parse_args()))
