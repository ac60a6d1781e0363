"""Where the spaces of any valid board lie, with START at the bottom and FINISH at the top.

The channel winds up the middle. The path winds more widely, and cuts across it at each bend. A
stretch is the part of both between one crossing and the next.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise, product

from games.engine.scenes.scene import Point
from games.titles.free_willy.art.curves import Curve, bearing, rounded, rounded_length
from games.titles.free_willy.rules.board import Board
from games.titles.free_willy.rules.events import Heading
from games.titles.free_willy.rules.routes import FINISH, Routes, routes_of

SPACE_RADIUS, CHANNEL_RADIUS = 49, 37

# The least distance from one space to the next, along the curve.
_PITCH, _CHANNEL_PITCH = 114, 96
# The least distance between two runs that lie side by side: of the path, and of the channel.
_LANE, _CHANNEL_LANE = 140, 110
# From the middle of the channel to the middle of the path beside it.
_CLEARANCE = 94
_MARGIN = 66
# Hosted pictures are rationed by their size, and the smallest board must still count as a board.
_LEAST_HEIGHT = 1000
_WIDTH_TO_HEIGHT = 6 / 7
# How far the channel swings from the middle, and how much farther the path does.
_CHANNEL_SWINGS, _PATH_SWINGS = (152, 260, 420), (276, 420, 650, 950, 1400)


@dataclass(frozen=True)
class Layout:
    """The centre of each space, the lines that the two ways follow, and the size of the whole."""

    centres: dict[str, Point]
    path: list[Point]
    channel: list[Point]
    # Halfway from each space to the next: the point, and the direction of travel there.
    path_borders: list[tuple[Point, int]]
    channel_borders: list[tuple[Point, int]]
    width: int
    height: int


@lru_cache(maxsize=16)
def layout_of(board: Board) -> Layout:
    """Lay a board out so that its spaces are as large as can be on an upright screen."""
    routes = routes_of(board)
    tries = (
        _lay_out(routes, swing, swing + farther)
        for swing, farther in product(_CHANNEL_SWINGS, _PATH_SWINGS)
    )
    return min(tries, key=lambda layout: max(layout.width / _WIDTH_TO_HEIGHT, layout.height))


@lru_cache(maxsize=16)
def bearings(board: Board) -> dict[str, dict[Heading, int]]:
    """For each space of the channel, the direction of the next one up and the next one down."""
    names, centres = routes_of(board).channel, layout_of(board).centres
    ups = [bearing(centres[at], centres[to]) for at, to in pairwise(names)]
    return {
        name: {Heading.UP: up, Heading.DOWN: (arriving + 180) % 360}
        for name, up, arriving in zip(names, ups, [ups[0], *ups], strict=False)
    }


def _lay_out(routes: Routes, swing: float, path_swing: float) -> Layout:
    marks = [*routes.crossings, FINISH]
    path_steps, channel_steps = (
        [above - below for below, above in pairwise([0, *(index[mark] for mark in marks)])]
        for index in (routes.path_index, routes.channel_index)
    )
    paths, channels = [], []
    bottom, side = 0.0, 1
    # The two ways do not meet before the first crossing. That stretch is laid out a step too long,
    # and then each way is cut to the length that it needs.
    stretches = list(zip(path_steps, channel_steps, strict=True))
    stretches[0] = path_steps[0] + 1, channel_steps[0] + 1
    for steps in stretches:
        path, channel = (
            Curve([(side * x, bottom - y) for x, y in curve.points])
            for curve in _stretch(*steps, swing, path_swing)
        )
        paths.append(path)
        channels.append(channel)
        bottom, side = path.points[-1][1], -side
    paths[0] = paths[0].last(path_steps[0] * _PITCH)
    channels[0] = channels[0].last(channel_steps[0] * _CHANNEL_PITCH)
    paths, channels, width, height = _framed(paths, channels)

    centres = dict(zip(routes.channel, _spread(channels, channel_steps), strict=False))
    centres |= zip(routes.path, [*_spread(paths, path_steps), paths[-1].points[-1]], strict=True)
    borders = _borders(paths, path_steps), _borders(channels, channel_steps)
    return Layout(centres, _joined(paths), _joined(channels), *borders, width, height)


def _stretch(steps: int, channel_steps: int, swing: float, path_swing: float) -> list[Curve]:
    """Return the path and channel from a crossing on the right to the next, above on the left."""
    needed, channel_needed = steps * _PITCH, channel_steps * _CHANNEL_PITCH

    def folded_paths(height: int) -> Iterator[list[Point]]:
        most = (height - _LANE) // (2 * _LANE)
        return (_path(folds, height, swing, path_swing) for folds in range(most, -1, -1))

    def folded_channels(height: int) -> Iterator[list[Point]]:
        most = (height - 2 * _CLEARANCE) // (2 * _CHANNEL_LANE)
        return (_channel(folds, height, swing) for folds in range(most, -1, -1))

    def is_enough(height: int) -> bool:
        path, channel = next(folded_paths(height)), next(folded_channels(height))
        return _length(path) >= needed and _length(channel) >= channel_needed

    # Either way is longer than its stretch is high, so the last of these is always enough.
    heights = range(2 * _CLEARANCE, max(needed, channel_needed) + 3 * _CLEARANCE, 20)
    height = heights[bisect_left(heights, True, key=is_enough)]
    # A short stretch need not swing as wide as the longest.
    narrower = (swing + out for out in (_LANE, *_PATH_SWINGS) if swing + out < path_swing)
    paths = chain(folded_paths(height), (_path(0, height, swing, out) for out in narrower))
    return [_shortest(paths, needed), _shortest(folded_channels(height), channel_needed)]


def _length(corners: list[Point]) -> float:
    return rounded_length(corners, _CLEARANCE)


def _shortest(ways: Iterable[list[Point]], least: float) -> Curve:
    return rounded(min((way for way in ways if _length(way) >= least), key=_length), _CLEARANCE)


def _path(folds: int, height: float, swing: float, path_swing: float) -> list[Point]:
    lane, corners = height / (2 * folds + 1), [(swing, 0.0)]
    for turn in range(2 * folds + 1):
        x = swing + _CLEARANCE + 16 if turn % 2 else path_swing
        corners += [(x, turn * lane), (x, (turn + 1) * lane)]
    return [*corners, (-swing, height)]


def _channel(folds: int, height: float, swing: float) -> list[Point]:
    lane = (height - 2 * _CLEARANCE) / (2 * folds or 1)
    corners = [(swing, 0.0)]
    for run in range(2 * folds + 1):
        x, y = swing * (-1) ** run, height / 2 + (run - folds) * lane
        corners += [(x, y), (-x, y)]
    return [*corners, (-swing, height)]


def _framed(paths: list[Curve], channels: list[Curve]) -> tuple[list[Curve], list[Curve], int, int]:
    """Move the curves into the middle of a picture, and return them with its width and height."""
    xs, ys = zip(*_joined(paths), *_joined(channels), strict=True)
    width = math.ceil(max(xs) - min(xs)) + 2 * _MARGIN
    height = max(_LEAST_HEIGHT, math.ceil(max(ys) - min(ys)) + 2 * _MARGIN)
    right, down = (width - max(xs) - min(xs)) / 2, (height - max(ys) - min(ys)) / 2

    def moved(curves: list[Curve]) -> list[Curve]:
        return [Curve([(x + right, y + down) for x, y in curve.points]) for curve in curves]

    return moved(paths), moved(channels), width, height


def _spread(curves: list[Curve], steps: list[int], offset: float = 0) -> Iterator[Point]:
    """Yield equally spaced points along each curve, the first `offset` steps from its start."""
    for curve, parts in zip(curves, steps, strict=True):
        for step in range(parts):
            x, y = curve.point_at(curve.length * (step + offset) / parts)
            yield round(x, 1), round(y, 1)


def _borders(curves: list[Curve], steps: list[int]) -> list[tuple[Point, int]]:
    behind, ahead = (_spread(curves, steps, offset) for offset in (0.48, 0.52))
    return [(at, bearing(at, to)) for at, to in zip(behind, ahead, strict=True)]


def _joined(curves: list[Curve]) -> list[Point]:
    return [curves[0].points[0], *(point for curve in curves for point in curve.points[1:])]
