"""A board's distances and throws, worked out beforehand. Here a space is a number."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.titles.white_whale.rules import hexes
from games.titles.white_whale.rules.cards import CLOSE_DAMAGE, PUSH, ROPE_LENGTH, throw_damage

Numbers = NDArray[np.int_]
# More steps than any board has.
FAR = 99


class BoardLookup:
    """The distances and throws between every two spaces."""

    def __init__(self, radius: int) -> None:
        self.radius = radius
        self.names = names = hexes.spaces(radius)
        self.number = {name: number for number, name in enumerate(names)}
        # Both forms are kept: a list is faster for one look-up, and an array for many.
        self.gap = [[hexes.distance(one, other) for other in names] for one in names]
        self.gaps: Numbers = np.array(self.gap)
        self.from_rim: Numbers = radius - self.gaps[self.number[hexes.centre(radius)]]
        damage = np.array([[throw_damage("harpoon", at, whale) for at in names] for whale in names])
        # By the Whale's space: where a harpoon is at close range, at long range, and either.
        self.close_throws = [np.flatnonzero(row == CLOSE_DAMAGE) for row in damage]
        self.long_throws = [np.flatnonzero(row == 1) for row in damage]
        self.throws = [np.flatnonzero(row) for row in damage]
        # By the Whale's space and a boat's: the steps to such a place.
        self.to_close_throw: Numbers = np.array([self.gaps[s].min(0) for s in self.close_throws])
        self.to_throw: Numbers = np.array([self.gaps[s].min(0) for s in self.throws])


@cache
def lookup_of(radius: int) -> BoardLookup:
    """The look-up for a board of this radius, made once."""
    return BoardLookup(radius)


@cache
def within(sea: BoardLookup, space: int, steps: int) -> list[int]:
    """The spaces at most some steps away."""
    return [other for other, gap in enumerate(sea.gap[space]) if gap <= steps]


def towed(sea: BoardLookup, space: int, whale: int) -> int:
    """Where a roped boat lies after the Whale has towed it."""
    if sea.gap[space][whale] <= ROPE_LENGTH:
        return space
    return _towed(sea, space, whale)


@cache
def _towed(sea: BoardLookup, space: int, whale: int) -> int:
    return sea.number[hexes.towed(sea.radius, sea.names[space], sea.names[whale], ROPE_LENGTH)]


@cache
def pushed(sea: BoardLookup, space: int, whale: int) -> int:
    """Where a charge from the next space leaves a boat."""
    direction = hexes.offset(sea.names[whale], sea.names[space])
    return sea.number[hexes.pushed(sea.radius, sea.names[space], direction, PUSH)]


def on_the_way(sea: BoardLookup, origin: int, goal: int, steps: int, whale: int) -> int:
    """A space some steps towards a goal: the one nearest the Whale, which any rope allows."""
    left = sea.gap[origin][goal] - steps
    nearer = (space for space in within(sea, origin, steps) if sea.gap[space][goal] == left)
    return min(nearer, key=sea.gap[whale].__getitem__)
