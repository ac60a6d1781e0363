"""Serving the owners of waiting work in turn, however much of it each has."""

from collections.abc import Sequence
from itertools import count

_MOST_REMEMBERED = 10_000


class RoundRobin:
    """Remembers who was served when. It is for one thread at a time."""

    def __init__(self) -> None:
        self._turns = count(1)
        # An owner with nothing waiting stays here, or they would always come back at the front.
        self._last_turn: dict[object, int] = {}

    def choose(self, owners: Sequence[object]) -> int:
        """Give the index of the work to do next, from the owner of each piece, oldest first."""
        chosen = min(owners, key=lambda owner: self._last_turn.get(owner, 0))
        self._last_turn.pop(chosen, None)
        self._last_turn[chosen] = next(self._turns)
        if len(self._last_turn) > _MOST_REMEMBERED:
            del self._last_turn[next(iter(self._last_turn))]
        return owners.index(chosen)
