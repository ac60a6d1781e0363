"""Serving the owners of waiting work in turn, however much of it each has."""

from collections.abc import Sequence
from itertools import count


class RoundRobin:
    """Remembers who was served when. It is for one thread at a time."""

    def __init__(self) -> None:
        self._turns = count(1)
        self._last_turn: dict[object, int] = {}

    def choose(self, owners: Sequence[object]) -> int:
        """Give the index of the work to do next, from the owner of each piece, oldest first."""
        self._last_turn = {owner: self._last_turn.get(owner, 0) for owner in owners}
        chosen = min(self._last_turn, key=self._last_turn.__getitem__)
        self._last_turn[chosen] = next(self._turns)
        return owners.index(chosen)
