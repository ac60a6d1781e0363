"""Describing a piece in three dimensions, as coloured parts that are stretched over balls.

As the near seats see an upright piece, x runs right, y up and z towards them. A piece stands on
y = 0, points away from them, and fits on a circle 1 across. It must be symmetric in x, because
Tabletop Simulator mirrors what it loads.
"""

import math
from collections.abc import Iterable
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

Vector = tuple[float, float, float]


class Ball(Struct, frozen=True, array_like=True):
    """An ellipsoid. With one radius of 0 it is a disc, and with three it is a point."""

    centre: Vector
    radii: Vector


class Part(Struct, frozen=True, array_like=True):
    """The convex hull of some balls. A hollow one is cut out, and its colour lines the cut."""

    rgb: str
    balls: tuple[Ball, ...]
    is_hollow: bool = False


class Solid(Struct, frozen=True):
    """Parts that are added or cut away in order, and that must end as one body."""

    parts: tuple[Part, ...]

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(part.rgb for part in self.parts))


def ball(x: float, y: float, z: float, radii: float | Vector = 0) -> Ball:
    """A ball with one radius, or with one for each axis."""
    return Ball((x, y, z), radii if isinstance(radii, tuple) else (radii, radii, radii))


def disc(y: float, radius: float, z: float = 0) -> Ball:
    """A level circle. Two make a cylinder or a cone."""
    return ball(0, y, z, (radius, 0, radius))


def slab(y: float, half_width: float, front: float, back: float) -> tuple[Ball, ...]:
    """The corners of a level rectangle. Two make a box."""
    return tuple(ball(x, y, z) for x in (-half_width, half_width) for z in (front, back))


def part(rgb: str, *balls: Ball) -> Part:
    return Part(rgb, balls)


def hollow(rgb: str, *balls: Ball) -> Part:
    return Part(rgb, balls, is_hollow=True)


def chain(rgb: str, *balls: Ball) -> list[Part]:
    """A limb that bends at each ball."""
    return [Part(rgb, pair) for pair in pairwise(balls)]


def both_sides(*parts: Part) -> list[Part]:
    """Some parts, and their mirror images in x."""

    def mirrored(one: Ball) -> Ball:
        x, y, z = one.centre
        return Ball((-x, y, z), one.radii)

    return [*parts, *(replace(p, balls=tuple(map(mirrored, p.balls))) for p in parts)]


def leaning(degrees: float, foot: Vector, parts: Iterable[Part]) -> list[Part]:
    """Tip parts back about the origin, and move it to `foot`. The balls themselves do not turn."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def tipped(one: Ball) -> Ball:
        x, y, z = one.centre
        return Ball(
            (foot[0] + x, foot[1] + y * cos + z * sin, foot[2] + z * cos - y * sin), one.radii
        )

    return [replace(p, balls=tuple(map(tipped, p.balls))) for p in parts]
