"""The time to draw for 1,000 entrants, and bot tournaments that outlive their workers.

python -m benchmarks.tournaments [--entrants 64] [--game free-willy]
"""

import argparse
import tempfile
import time
from fractions import Fraction
from random import Random

from games.tournaments.drawing.draws import draw_round, draw_schedule
from games.tournaments.drawing.seatings import fairness
from games.tournaments.scoring import points_for
from tests.games.tournaments.unattended import run_with_a_crash
from tests.service import Service

FIELD, ROUNDS, SEAT_COUNTS = range(1, 1001), 7, (3, 4)


def time_draws():
    random, points, drawn, times = Random(0), dict.fromkeys(FIELD, Fraction(0)), [], []
    for number in range(ROUNDS):
        began = time.perf_counter()
        drawn.append(draw_round(FIELD, SEAT_COUNTS, drawn, number, points))
        times.append(time.perf_counter() - began)
        for seats in drawn[-1]:
            earned = points_for(random.choice([(1, 2, 2, 2), (2, 1, 1, 1)]))
            points |= {one: points[one] + more for one, more in zip(seats, earned, strict=True)}
    print(f"Swiss for 1,000: the slowest round took {max(times):.1f} s. {fairness(drawn)}")
    began = time.perf_counter()
    schedule = draw_schedule(FIELD, SEAT_COUNTS, ROUNDS, 0)
    print(f"A league of {ROUNDS} rounds: {time.perf_counter() - began:.1f} s. {fairness(schedule)}")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--entrants", type=int, default=64)
    parser.add_argument("--game", default="free-willy")
    arguments = parser.parse_args()
    time_draws()
    with tempfile.TemporaryDirectory() as home, Service(home, SPYHOP_RATE_LIMIT="off") as site:
        began = time.perf_counter()
        matches = run_with_a_crash(site.start(), arguments.game, arguments.entrants, 4, 3600)
        print(f"3 tournaments, {matches} matches, none twice: {time.perf_counter() - began:.0f} s")


if __name__ == "__main__":
    main()
