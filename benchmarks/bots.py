"""How often `casual` beats `random`, and itself: python -m benchmarks.bots"""

import math

from games.engine.simulation import simulate
from games.titles import TITLES

MATCHES = 1000
# A title, its seats, and the seat whose wins are counted.
PAIRINGS = [
    ("free-willy", "casual,random", 0),
    ("free-willy", "random,casual", 1),
    ("white-whale", "casual,random,random", 0),
    ("white-whale", "casual,random,random,random", 0),
    ("white-whale", "random,casual,casual", 1),
    ("white-whale", "random,casual,casual,casual", 1),
    ("white-whale", "casual,casual,casual", 0),
    ("white-whale", "casual,casual,casual,casual", 0),
]


def wilson_interval(wins, matches, z=1.96):
    middle = (wins + z * z / 2) / (matches + z * z)
    half = z * math.sqrt(wins * (matches - wins) / matches + z * z / 4) / (matches + z * z)
    return middle - half, middle + half


if __name__ == "__main__":
    for slug, seats, seat in PAIRINGS:
        wins = simulate(TITLES[slug], seats.split(","), MATCHES, seed=2, options={}).wins[seat]
        low, high = wilson_interval(wins, MATCHES)
        print(f"{slug} {seats}: seat {seat} wins {wins / MATCHES:.1%} ({low:.1%} to {high:.1%})")
