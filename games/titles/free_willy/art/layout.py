"""Where the spaces of any valid board lie: a straight channel, with the path arching over it."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from games.engine.scenes.scene import Point
from games.titles.free_willy.rules.board import Board
from games.titles.free_willy.rules.routes import FINISH, START, Routes, routes_of

SPACE_RADIUS, CHANNEL_RADIUS = 43, 33
# Room below the water for the title, the key and the spinner.
FOOTER = 400

_PITCH, _CHANNEL_PITCH = 104, 80
_LANE = 136
_CLEARANCE = 160
_MARGIN = 80
_LEAST_WIDTH = 1900


@dataclass(frozen=True)
class Layout:
    """The centre of each space, the line that the path follows, and the size of the whole."""

    centres: dict[str, Point]
    trail: list[Point]
    width: int
    height: int


@lru_cache(maxsize=16)
def layout_of(board: Board) -> Layout:
    """Lay a board out, folding long stretches of path as tightly as keeps it landscape."""
    routes = routes_of(board)
    tries = (_lay_out(routes, tallest) for tallest in (2000, 1400, 1000, 700, 450))
    return min(tries, key=lambda layout: max(layout.width, layout.height * 1.8))


def _lay_out(routes: Routes, tallest: float) -> Layout:
    centres: dict[str, Point] = {}
    trail: list[Point] = []
    left, first_path, first_channel, side = 0.0, 0, 0, -1
    for mark in [*routes.crossings, FINISH]:
        on_path = routes.path[first_path : routes.path_index[mark]]
        on_channel = routes.channel[first_channel : routes.channel_index[mark]]
        # The first arch rises from the bottom arrow, which is not on the path.
        steps = len(on_path) + (first_path == 0)
        arch = _arch(steps * _PITCH, len(on_channel) * _CHANNEL_PITCH, tallest)
        arch = [(left + x, side * y) for x, y in arch]
        stops = _spread(arch, steps)[-len(on_path) :]
        centres |= {name: point for name, (_, point) in zip(on_path, stops, strict=True)}
        trail += [stops[0][1], *arch[stops[0][0] :]]
        gap = (arch[-1][0] - left) / len(on_channel)
        centres |= {name: (left + gap * step, 0.0) for step, name in enumerate(on_channel)}
        left, side = arch[-1][0], -side
        first_path, first_channel = routes.path_index[mark], routes.channel_index[mark]
    centres[FINISH] = (left, 0.0)
    return _framed(centres, [centres[START], *trail])


def _framed(centres: dict[str, Point], trail: list[Point]) -> Layout:
    span = centres[FINISH][0]
    top, bottom = min(y for _, y in trail), max(y for _, y in trail)
    width = max(_LEAST_WIDTH, math.ceil(span) + 2 * _MARGIN)

    def moved(point: Point) -> Point:
        return point[0] + (width - span) / 2, point[1] - top + _MARGIN

    height = math.ceil(bottom - top) + 2 * _MARGIN + FOOTER
    centres = {name: moved(point) for name, point in centres.items()}
    return Layout(centres, [moved(point) for point in trail], max(width, height), height)


def _arch(length: float, least_width: float, tallest: float) -> list[Point]:
    """A line at least `length` long that leaves the channel and comes back to it."""
    humps = 1
    while _length(_folded(humps, least_width, tallest)) < length:
        humps += 1
    height = _CLEARANCE + (_LANE if humps > 1 else 0)
    while _length(line := _folded(humps, least_width, height)) < length:
        height += 10
    return line


def _folded(humps: int, least_width: float, height: float) -> list[Point]:
    turns = 2 * humps - 1
    lane = max(_LANE, least_width / turns)
    radius = min(lane / 2, _LANE if humps == 1 else _LANE / 2)
    line: list[Point] = [(0.0, 0.0)]
    for turn in range(turns):
        outward = 1 if turn % 2 == 0 else -1
        level = (height if outward == 1 else _CLEARANCE) - outward * radius
        for centre, first in ((turn * lane + radius, 0), ((turn + 1) * lane - radius, 90)):
            angles = (math.radians(first + degrees) for degrees in range(0, 91, 15))
            line += [
                (centre - radius * math.cos(angle), level + outward * radius * math.sin(angle))
                for angle in angles
            ]
    return [*line, (turns * lane, 0.0)]


def _length(line: list[Point]) -> float:
    return sum(math.dist(*leg) for leg in pairwise(line))


def _spread(line: list[Point], steps: int) -> list[tuple[int, Point]]:
    """Equally spaced points from the start of a line, each with the index of the next corner."""
    travelled = [0.0, *accumulate(math.dist(*leg) for leg in pairwise(line))]
    stops = []
    for step in range(steps):
        distance = travelled[-1] * step / steps
        corner = max(1, bisect_left(travelled, distance))
        share = (distance - travelled[corner - 1]) / (travelled[corner] - travelled[corner - 1])
        (x0, y0), (x1, y1) = line[corner - 1], line[corner]
        stops.append((corner, (x0 + (x1 - x0) * share, y0 + (y1 - y0) * share)))
    return stops
