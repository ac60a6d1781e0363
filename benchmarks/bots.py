"""The bots' strength and speed: python -m benchmarks.bots [PART ...]

It runs on one core, and all times are CPU time, so that other work on the machine does not count.
"""

import math
import resource
import sys
import time
from collections import Counter
from dataclasses import replace
from statistics import fmean

import msgspec

from benchmarks.perfect_play import against_random
from games.engine.match.simulation import simulate
from games.lab.measures import Rate, rate
from games.titles import free_willy, white_whale
from games.titles.free_willy.rules.board import STANDARD_BOARD

FREE_WILLY, WHITE_WHALE = free_willy.TITLE, white_whale.TITLE
SEED = 2
SPARRING = "benchmarks.sparring"


class Stopwatch:
    """Times one level. A seat's moves in one round, its dodges included, are one turn."""

    def __init__(self, title, level):
        self._bot, self._match, self._round = title.bots.levels[level], 0, 0
        self.title = replace(
            title, bots=replace(title.bots, levels={**title.bots.levels, level: self._timed})
        )
        self.moves, self.turns = [], Counter()

    def _timed(self, view, seat, legal, random):
        number = view.get("round", 0)
        self._match, self._round = self._match + (number < self._round), number
        began = time.process_time()
        move = self._bot(view, seat, legal, random)
        self.moves.append(time.process_time() - began)
        self.turns[self._match, number, seat] += self.moves[-1]
        return move


def score(title, seats, seat, matches, seed=SEED):
    """A seat's wins, with draws as halves."""
    totals = simulate(title, seats, matches, seed, options={})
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
    """The casual bots against random ones and each other, and their time for a move."""
    willy_watch, whale_watch = Stopwatch(FREE_WILLY, "casual"), Stopwatch(WHITE_WHALE, "casual")
    print(
        "Free Willy against random:",
        from_every_seat(willy_watch.title, "casual", "random", 2, 2000),
    )
    for boats in (2, 3):
        for whale, boat, seat in [
            ("casual", "random", 0),
            ("random", "casual", 1),
            ("casual", "casual", 0),
        ]:
            won = rate(score(whale_watch.title, [whale, *[boat] * boats], seat, 500), 500)
            print(f"{whale} Whale, {boats} {boat} boats: seat {seat} scores {won}")
    print(
        f"a move: Free Willy {spread(willy_watch.moves)}; White Whale {spread(whale_watch.moves)}"
    )


def gentle():
    """The gentle bots against the level below, and the level above against them."""
    for better, worse in [("gentle", "random"), ("casual", "gentle")]:
        won = from_every_seat(FREE_WILLY, better, worse, 2, 2000)
        print(f"Free Willy, {better} against {worse}: {won}")
        print(f"White Whale, {better} against")
        spar(WHITE_WHALE, better, worse, as_whale=200, as_boats=200)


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
    """The White Whale expert against weaker bots, and its time for a turn."""
    watch = Stopwatch(WHITE_WHALE, "expert")
    for rival in ("casual", f"{SPARRING}:fitted"):
        # The Whale's side is the close one, so it gets more matches.
        spar(watch.title, "expert", rival, as_whale=40, as_boats=12)
    print("a turn:", spread(watch.turns.values()))


def styles():
    """The expert with no look ahead, which is quick enough to meet every style many times."""
    for name in ("brawler", "wary", "roper", "fitted"):
        spar(WHITE_WHALE, f"{SPARRING}:unaided", f"{SPARRING}:{name}", as_whale=50, as_boats=20)


def spar(title, bot, rival, *, as_whale, as_boats):
    shares = []
    for boats in (2, 3):
        shares.append(rate(score(title, [bot, *[rival] * boats], 0, as_whale), as_whale))
        shares.append(rate(score(title, [rival, *[bot] * boats], 1, as_boats), as_boats))
        print(f"{rival}, {boats} boats: Whale {shares[-2]}, boats {shares[-1]}")
    print(f"{rival}, the mean of the four: {mean_of(shares)}")


def mean_of(rates):
    """The mean of independent rates, with their margins added in squares (Newcombe's method)."""
    mean = fmean(one.share for one in rates)
    below = math.hypot(*(one.share - one.low for one in rates)) / len(rates)
    above = math.hypot(*(one.high - one.share for one in rates)) / len(rates)
    return Rate(mean, mean - below, mean + above)


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    parts = {part.__name__: part for part in (solver, gentle, casual, race, hunt, styles)}
    for name in sys.argv[1:] or parts:
        parts[name]()
