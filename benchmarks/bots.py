"""The bots' strength and speed: python -m benchmarks.bots [PART ...] [--against CHECKOUT]

It runs on one core, and all times are CPU time, so that other work on the machine does not count.
"""

import argparse
import math
import resource
import sys
import time
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path
from statistics import fmean, stdev

import msgspec

from benchmarks.other_expert import expert_of
from benchmarks.perfect_play import against_random
from games.engine.match.simulation import simulate
from games.lab.measures import Rate, rate
from games.titles import free_willy, white_whale
from games.titles.free_willy.rules.board import STANDARD_BOARD
from games.titles.white_whale.rules.cards import NAMES, WHALER_DECK
from games.titles.white_whale.rules.variants import EVEN

FREE_WILLY, WHITE_WHALE = free_willy.TITLE, white_whale.TITLE
SEED = 2
SPARRING = "benchmarks.sparring"
HUNTS = {"standard": {}, "even": EVEN.options}
LARGEST_HUNT = {"radius": 8, "hit_points": 40, "whaler_deck": dict.fromkeys(WHALER_DECK, 12)}


class Stopwatch:
    """Times one level. A seat's moves in one round, its dodges included, are one turn."""

    def __init__(self, title, level):
        self._bot, self._match, self._round = title.bots.levels[level], 0, 0
        self.title = with_bot(title, level, self._timed)
        self.moves, self.turns, self.verbs = [], Counter(), Counter()

    def _timed(self, view, seat, legal, random):
        number = view.get("round", 0)
        self._match, self._round = self._match + (number < self._round), number
        began = time.process_time()
        move = self._bot(view, seat, legal, random)
        self.moves.append(time.process_time() - began)
        self.turns[self._match, number, seat] += self.moves[-1]
        self.verbs[move.split()[0]] += 1
        return move


def with_bot(title, level, bot):
    return replace(title, bots=replace(title.bots, levels={**title.bots.levels, level: bot}))


def score(title, seats, seat, matches, seed=SEED, options=None):
    """A seat's wins, with draws as halves."""
    totals = simulate(title, seats, matches, seed, options or {})
    return totals.wins[seat] + totals.draws / 2


def from_every_seat(title, bot, others, seats, matches):
    orders = ([*[others] * seat, bot, *[others] * (seats - 1 - seat)] for seat in range(seats))
    wins = (score(title, order, n, matches // seats, SEED + n) for n, order in enumerate(orders))
    return rate(sum(wins), matches)


def spread(seconds):
    return (
        f"mean {1000 * fmean(seconds):.1f} ms, worst {1000 * max(seconds):.0f} ms of {len(seconds)}"
    )


def casual():
    """The casual bots against random ones, and their time for a move."""
    willy_watch, whale_watch = Stopwatch(FREE_WILLY, "casual"), Stopwatch(WHITE_WHALE, "casual")
    print(
        "Free Willy against random:",
        from_every_seat(willy_watch.title, "casual", "random", 2, 2000),
    )
    spar(whale_watch.title, "casual", "random", 200, "standard")
    print(
        f"a move: Free Willy {spread(willy_watch.moves)}; White Whale {spread(whale_watch.moves)}"
    )


def gentle():
    """The gentle bots against the level below, and the level above against them."""
    for better, worse in [("gentle", "random"), ("casual", "gentle")]:
        won = from_every_seat(FREE_WILLY, better, worse, 2, 2000)
        print(f"Free Willy, {better} against {worse}: {won}")
        for variant in HUNTS:
            spar(WHITE_WHALE, better, worse, 200, variant)


def race():
    """The Free Willy expert against weaker bots."""
    first, second = against_random(STANDARD_BOARD)
    print(f"perfect play against random, exactly: {first:.2%} first, {second:.2%} second")
    for others, seats in [("random", 2), ("casual", 2), ("casual", 3), ("casual", 4)]:
        print(
            f"expert among {others}, {seats} seats:",
            from_every_seat(FREE_WILLY, "expert", others, seats, 6000),
        )


def solver():
    """The time and memory that solving Free Willy takes, by the size of the board."""

    def stretched(path, channel):
        board = msgspec.to_builtins(STANDARD_BOARD)
        return board | {
            "path": [*board["path"][:-1], *["plain"] * (path - 44), "finish"],
            "channel": [*board["channel"][:-1], *["open"] * (channel - 21), "arrow"],
            "spinner": list(range(1, 7 if path == 44 else 13)),
        }

    for path, channel, seats in [
        (44, 21, 2),
        (44, 21, 4),
        (108, 37, 2),
        (200, 60, 2),
    ]:
        began, board = time.process_time(), stretched(path, channel)
        opening = FREE_WILLY.bots.coach.opening({"board": board}, seats)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(
            f"path {path}, channel {channel}, {seats} seats: first wins {opening.chances[0]:.4%}, "
            f"exact {opening.is_exact}, {time.process_time() - began:.2f} s, peak {peak} MB"
        )


def hunt():
    """The White Whale expert against the casual bot, and its time for a turn."""
    watch = Stopwatch(WHITE_WHALE, "expert")
    for variant in HUNTS:
        spar(watch.title, "expert", "casual", 300, variant)
    print("a turn:", spread(watch.turns.values()))
    watch = Stopwatch(WHITE_WHALE, "expert")
    simulate(watch.title, ["expert"] * 4, 20, SEED, LARGEST_HUNT)
    print("a turn on the largest board:", spread(watch.turns.values()))


def styles():
    """The White Whale expert against planners that it was not tuned against."""
    for name in ("brawler", "wary", "roper"):
        spar(WHITE_WHALE, "expert", f"{SPARRING}:{name}", 75, "even")


def balance():
    """White Whale with one level in every seat: who wins, how soon, and with which cards."""
    for level, variant, seats in product(("casual", "expert"), HUNTS, WHITE_WHALE.seat_counts):
        matches = 1500 if variant == "even" else 400
        watch = Stopwatch(WHITE_WHALE, level)
        totals = simulate(watch.title, [level] * seats, matches, SEED, HUNTS[variant])
        whale = rate(totals.wins[0] + totals.draws / 2, matches)
        rounds = list(totals.rounds.elements())
        margin = 1.96 * stdev(rounds) / math.sqrt(matches)
        cards = ", ".join(f"{card} {watch.verbs[card] / matches:.1f}" for card in NAMES)
        print(
            f"{level}, {variant}, {seats} seats: the Whale scores {whale} in {matches} matches of "
            f"{fmean(rounds):.1f} ± {margin:.1f} rounds. Cards played in a match: {cards}"
        )


def against(checkout):
    """The White Whale expert against another checkout's, which takes the casual bot's place."""
    print(f'Here "casual" is the expert of {checkout}.')
    with expert_of(checkout) as other:
        for variant in HUNTS:
            spar(with_bot(WHITE_WHALE, "casual", other), "expert", "casual", 150, variant)


def spar(title, bot, rival, matches, variant):
    """Print a bot's score on each side of White Whale, at each number of seats."""
    shares, options = [], HUNTS[variant]
    print(f"White Whale, {variant}: {bot} against {rival}")
    for boats in (2, 3):
        for seat, seats in enumerate(([bot, *[rival] * boats], [rival, *[bot] * boats])):
            shares.append(rate(score(title, seats, seat, matches, options=options), matches))
        print(f"  with {boats} boats: as the Whale {shares[-2]}, as the boats {shares[-1]}")
    print(f"  the mean of the four: {mean_of(shares)}")


def mean_of(rates):
    """The mean of independent rates, with their margins added in squares (Newcombe's method)."""
    mean = fmean(one.share for one in rates)
    below = math.hypot(*(one.share - one.low for one in rates)) / len(rates)
    above = math.hypot(*(one.high - one.share for one in rates)) / len(rates)
    return Rate(mean, mean - below, mean + above)


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    parts = {part.__name__: part for part in (solver, gentle, casual, race, hunt, styles, balance)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(parts)}")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help=against.__doc__)
    chosen = parser.parse_args()
    if chosen.against:
        against(chosen.against.resolve())
    for name in chosen.parts or ([] if chosen.against else parts):
        parts[name]()
