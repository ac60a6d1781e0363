"""Searching White Whale's decks and radius for an even hunt: python -m benchmarks.balance

There are too many variants to play each one. So each round plays a few matches of many variants,
fits a curve to all the results so far, and lets that curve pick the next round's variants.
The lab plays the casual bots' matches, and compiled self-play the experts'.
"""

import argparse
from itertools import combinations_with_replacement, product

import numpy as np

from benchmarks.tuning.compiled_network import evaluators_of
from benchmarks.tuning.self_play import play_match
from games.lab import measures, runner
from games.titles.white_whale.bots.expert import network
from games.titles.white_whale.rules.cards import WHALE_DECK, WHALER_DECK
from games.titles.white_whale.rules.options import OPTIONS

# So that every card still matters. The decks keep the rulebook's sizes.
FEWEST_COPIES, RADII = 3, (3, 4, 5)
STANDARD = np.array([*WHALE_DECK.values(), *WHALER_DECK.values(), 5])
# How far from a half the Whale's score may be among experts, and among casual bots.
MARGINS = np.array([0.05, 0.1])


def all_variants():
    """A row for each variant: the copies of each card, and the radius."""

    def mixes(deck):
        counts = product(range(FEWEST_COPIES, 13), repeat=len(deck))
        return [mix for mix in counts if sum(mix) == sum(deck.values())]

    variants = product(mixes(WHALE_DECK), mixes(WHALER_DECK), RADII)
    return np.array([(*whale, *whaler, radius) for whale, whaler, radius in variants])


def options_of(variant):
    counts = iter(variant.tolist())
    return {
        "whale_deck": {card: next(counts) for card in WHALE_DECK},
        "whaler_deck": {card: next(counts) for card in WHALER_DECK},
        "radius": next(counts),
    }


def play(variant, seats, matches, evaluators, random):
    """The Whale's score among experts and among casual bots, and then their mean rounds."""
    given = options_of(variant)
    options, seeds = OPTIONS.read(given, seats), random.integers(2**32, size=4 * matches)
    experts = [play_match(evaluators, seats, options, seed, exploration=0)[:2] for seed in seeds]
    score, rounds = np.mean(experts, axis=0)
    trial = runner.Trial("white-whale", ("casual",) * seats, given, int(seeds[0]))
    [casual] = runner.run([trial], matches, 1, lambda _: None)
    [casual_score, _] = measures.scores(casual, [(0,), (1,)])
    return np.array([score, casual_score.share, rounds, measures.lengths(casual.rounds).mean])


def terms(variants):
    """What the curve is a sum of: each number's change from standard, and each pair's product."""
    changes = np.log(variants / STANDARD, dtype=np.float32).T
    pairs = (0.5 * one * other for one, other in combinations_with_replacement(changes, 2))
    return np.array([np.full(len(variants), 10, np.float32), *changes, *pairs]).T


def misses(results, standard):
    """How far each variant is from an even hunt that is no longer. Under 1 is good enough."""
    uneven = np.abs(results[..., :2] - 0.5) / MARGINS
    longer = 1 + 10 * (results[..., 2:] / standard[2:] - 1)
    return np.maximum(uneven.max(-1), longer.max(-1))


def search(seats, rounds, variants_a_round, matches, evaluators, random):
    variants = all_variants()
    every_term, changes = terms(variants), np.abs(variants - STANDARD).sum(1)
    standard = play(STANDARD, seats, 25 * matches, evaluators, random)
    print(f"{seats} seats. Standard: {standard.round(3)}")
    tried, results, ranking = [], [], np.arange(len(variants))
    for number in range(rounds):
        best = ranking[: len(variants) // 20**number]
        for index in random.choice(best, variants_a_round):
            tried.append(index)
            results.append(play(variants[index], seats, matches, evaluators, random))
        known = every_term[tried]
        curve = np.linalg.solve(known.T @ known + 0.3 * np.eye(known.shape[1]), known.T @ results)
        # Of variants that are about as even, the one with the fewest changes is best.
        ranking = np.argsort(misses(every_term @ curve, standard) + 0.03 * changes)
    for variant in variants[ranking[:6]]:
        result = play(variant, seats, 15 * matches, evaluators, random)
        print(options_of(variant), result.round(3), f"misses by {misses(result, standard):.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--variants", type=int, default=60, help="in each round")
    parser.add_argument("--matches", type=int, default=20, help="casual ones, for each variant")
    parser.add_argument("--seed", type=int, default=1)
    chosen = parser.parse_args()
    tuned, generator = evaluators_of(network.tuned().values()), np.random.default_rng(chosen.seed)
    for seat_count in (3, 4):
        search(seat_count, chosen.rounds, chosen.variants, chosen.matches, tuned, generator)
