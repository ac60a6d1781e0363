"""Playing matches in memory."""

import hashlib
from functools import partial
from itertools import accumulate
from random import Random

import msgspec
import pytest

from games.engine.contract.events import Seat
from games.engine.match import setup
from games.engine.match.state import evolve, replay
from games.engine.refusals import Refusal
from games.engine.words.recap import Recap


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def started(title, seats=None, options=None, seed=0, **settings):
    """A match between players 1, 2, ..., at its first choice."""
    players = [Seat("seated", n + 1, reserved=True) for n in range(seats or title.seat_counts[0])]
    secret = hashlib.sha256(str(seed).encode()).digest()
    draft = setup.create(title, players, options or {}, secret, creator=1, **settings)
    setup.start(draft)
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


class Script:
    """Chance that gives listed outcomes, and then always the first that it is offered."""

    def __init__(self, *outcomes):
        self.left = list(outcomes)

    def pick(self, outcomes):
        if not self.left:
            return outcomes[0]
        if self.left[0] not in outcomes:
            raise LookupError(f"{self.left[0]} is not among {outcomes}")
        return self.left.pop(0)


class Sandbox:
    """A table to try moves on, with nothing played for anyone."""

    def __init__(self, title, table):
        self.title, self.position, self.events = title, table, []

    def play(self, seat, *moves, chance=()):
        script = Script(*chance)
        for move in moves:
            notation = self.title.words.read_move(self.position, move)
            for event in self.title.rules.decide(self.position, seat, notation, script):
                self.position = self.title.rules.evolve(self.position, event)
                self.events.append(event)
        return self.position

    def refusal(self, seat, move):
        with pytest.raises(Refusal) as refused:
            self.play(seat, move)
        return refused.value.detail


def recap_of(draft, viewer, you):
    """A match's stream, to be told to a viewer. The seats are Ana, Ben, Cy and Di."""
    first = replay(draft.title, draft.events[:1])
    states = list(accumulate(draft.events[1:], partial(evolve, draft.title), initial=first))
    names = ["Ana", "Ben", "Cy", "Di"][: len(first.seats)]
    return Recap(draft.title, draft.events, states, viewer, you, names, {})
