"""Random numbers that nobody can predict, and anybody can check afterwards (docs/fairness.md)."""

import hashlib
import hmac
import struct
from collections.abc import Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")

_RANGE = 2**64


class Chance(Protocol):
    """A source of spins, rolls and draws."""

    def pick(self, outcomes: Sequence[T]) -> T:
        """Pick one of some equally likely outcomes."""


class KeyedChance:
    """The random numbers for one event, made from the match's secret and the event's number."""

    def __init__(self, secret: bytes, entropy: str, seq: int) -> None:
        self._key = keyed_hash(secret, f"chance:{entropy}".encode())
        self._seq = seq
        self._counter = 0

    def pick(self, outcomes: Sequence[T]) -> T:
        """Pick one of some equally likely outcomes."""
        # Numbers in the last, partial run of the range would favour the first outcomes.
        limit = _RANGE - _RANGE % len(outcomes)
        while (number := self._next_number()) >= limit:
            pass
        return outcomes[number % len(outcomes)]

    def _next_number(self) -> int:
        digest = keyed_hash(self._key, struct.pack(">QQ", self._seq, self._counter))
        self._counter += 1
        return int.from_bytes(digest[:8], "big")


def shuffled(items: Sequence[T], chance: Chance) -> tuple[T, ...]:
    """Put items in a random order by picking them one at a time."""
    left = list(items)
    return tuple(left.pop(chance.pick(range(len(left)))) for _ in items)


def keyed_hash(key: bytes, message: bytes) -> bytes:
    """HMAC-SHA-256. Each use of a match's secret begins its message with a word of its own."""
    return hmac.digest(key, message, "sha256")


def fingerprint(data: bytes) -> str:
    """SHA-256 in hex: how a secret is committed to, and how a player's entropy is stored."""
    return hashlib.sha256(data).hexdigest()
