"""Playing matches in memory."""

import hashlib
from random import Random

import msgspec

from games.engine import lobby
from games.engine.events import Seat


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def started(title, seats=None, options=None, seed=0, **settings):
    """A match between players 1, 2, ..., at its first choice."""
    players = [Seat("seated", n + 1, reserved=True) for n in range(seats or title.seat_counts[0])]
    secret = hashlib.sha256(str(seed).encode()).digest()
    draft = lobby.create(title, players, options or {}, secret, creator=1, **settings)
    lobby.start(draft)
    return draft


def at_random(draft, seed=0):
    """Play to the end, yielding before each move. Seats that are not waited on move too."""
    random = Random(seed)
    while not draft.state.is_over:
        yield draft
        able = [seat for seat in range(len(draft.state.seats)) if draft.legal(seat)]
        seat = random.choice(able if random.random() < 0.1 else draft.waiting_on)
        # A verb first, so that the many spaces do not crowd out the cards.
        verb = random.choice(sorted({move.split()[0] for move in draft.legal(seat)}))
        draft.play(seat, random.choice([m for m in draft.legal(seat) if m.split()[0] == verb]))
        draft.play_forced()


def finished(title, seats=None, options=None, seed=0, **settings):
    draft = started(title, seats, options, seed, **settings)
    for _ in at_random(draft, seed):
        pass
    return draft
