"""Bots that go wrong."""

import os
import random
import time


def raises(view, seat, legal):
    raise ValueError(f"I hold {view}")


def hangs(view, seat, legal):
    time.sleep(600)


def dies(view, seat, legal):
    os._exit(1)


def exits(view, seat, legal):
    raise SystemExit


def cheats(view, seat, legal):
    print("This must not be taken for an answer.")
    return "win"


def tells(view, seat, legal):
    """Plays the last legal move, but only if it was told no more than its seat may know."""
    hands = [view["whale"]["hand"], *(boat["hand"] for boat in view["boats"])]
    assert [hand is not None for hand in hands] == [n == seat for n in range(len(hands))]
    assert view["options"]["radius"] == 5
    return legal[-1]


def idles(view, seat, legal):
    return "end" if "end" in legal else legal[-1]


def dithers(view, seat, legal):
    return random.choice(legal)
