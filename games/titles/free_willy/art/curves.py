"""Lines with rounded corners, and measuring along them."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from games.engine.scenes.scene import Point

_STEPS_IN_A_BEND = 9


class Curve:
    """A line through many points."""

    def __init__(self, points: Sequence[Point]) -> None:
        self.points = points
        self._travelled = [0.0, *accumulate(math.dist(*leg) for leg in pairwise(points))]
        self.length = self._travelled[-1]

    def point_at(self, distance: float) -> Point:
        """Return the point at a distance from the start."""
        end = min(max(1, bisect_left(self._travelled, distance)), len(self.points) - 1)
        before, after = self._travelled[end - 1 : end + 1]
        return between(
            self.points[end - 1], self.points[end], (distance - before) / (after - before)
        )

    def last(self, length: float) -> "Curve":
        """Return the end of the curve, cut to a length."""
        cut = self.length - length
        kept = (at for at, far in zip(self.points, self._travelled, strict=True) if far > cut + 1)
        return Curve([self.point_at(cut), *kept])


def rounded(corners: Sequence[Point], radius: float) -> Curve:
    """Join some points whose legs meet at right angles, and round each corner."""
    points = [corners[0]]
    for number, fitting in enumerate(_radii(corners, radius)):
        points += _bend(corners[number], corners[number + 1], corners[number + 2], fitting)
    points.append(corners[-1])
    return Curve([points[0], *(to for at, to in pairwise(points) if math.dist(at, to) > 0.01)])


def rounded_length(corners: Sequence[Point], radius: float) -> float:
    """Return how long `rounded` would be, at a small part of the cost of making it."""
    legs = sum(math.dist(*leg) for leg in pairwise(corners))
    return legs - (2 - math.pi / 2) * sum(_radii(corners, radius))


def between(one: Point, other: Point, share: float) -> Point:
    """Return the point that is a share of the way from one point to another."""
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def toward(one: Point, other: Point, distance: float) -> Point:
    """Return the point that is a distance from one point, in the direction of another."""
    return between(one, other, distance / math.dist(one, other))


def bearing(one: Point, other: Point) -> int:
    """Return the direction from one point to another, in degrees clockwise from straight up."""
    return round(math.degrees(math.atan2(other[0] - one[0], one[1] - other[1]))) % 360


def _radii(corners: Sequence[Point], radius: float) -> Iterator[float]:
    """Yield the radius that fits each corner. All but the end legs are shared by two corners."""
    room = [math.dist(*leg) / 2 for leg in pairwise(corners)]
    room[0], room[-1] = 2 * room[0], 2 * room[-1]
    return (min(radius, before, after) for before, after in pairwise(room))


def _bend(before: Point, corner: Point, after: Point, radius: float) -> Iterator[Point]:
    start, end = toward(corner, before, radius), toward(corner, after, radius)
    for step in range(_STEPS_IN_A_BEND + 1):
        angle = math.pi / 2 * step / _STEPS_IN_A_BEND
        x, y = between(start, corner, math.sin(angle))
        across = 1 - math.cos(angle)
        yield x + (end[0] - corner[0]) * across, y + (end[1] - corner[1]) * across
