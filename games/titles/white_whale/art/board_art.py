"""The pictures of the sea and of the box's cover."""

import math
from collections import defaultdict
from functools import cache

from games.engine.scenes.scene import Art, Point
from games.engine.scenes.svg import (
    PAPER,
    backdrop,
    circle,
    coordinate,
    element,
    label,
    line,
    placed,
    shape,
    wavy_water,
)
from games.titles.white_whale.art.figures import BLUE, SPOUT, WHALE, WOOD, boat
from games.titles.white_whale.rules.hexes import centre, offset, spaces

HEX_RADIUS = 70
_ACROSS = HEX_RADIUS * math.sqrt(3)
_RIM = 150
_WATERS, _SHOAL, _GRID = ("#74c3e4", "#7fcae8", "#6abce0"), "#a9e3ea", "#c4e9f5"
_NAMES = "#1d4a72"
_HEX_FROM_ITS_TOP = "l60.6 35v70l-60.6 35-60.6-35v-70z"
_GULL = line("M-22 0q11-14 22 0q11-14 22 0", "#fff", 5)

COVER = Art(
    600,
    260,
    element("rect", width=600, height=260, fill="#ffdfa6")
    + circle((470, 120), 74, "#ffb45c")
    + placed((90, 52), _GULL)
    + placed((540, 44), _GULL, scale=0.7)
    + wavy_water(600, 150, 260, "#4b9fd0")
    + placed((470, 140), boat(3), scale=0.7, turned=-7)
    + placed((215, 152), SPOUT, WHALE, scale=1.6, turned=4)
    + wavy_water(600, 205, 260, BLUE, shift=30),
)


def board_size(radius: int) -> int:
    """The width and height of the board's picture."""
    return math.ceil((2 * radius + 1) * _ACROSS) + 2 * _RIM


def focus(radius: int) -> tuple[float, float, float, float]:
    """The box around the hexes."""
    width, height = (2 * radius + 1) * _ACROSS + 48, (3 * radius + 2) * HEX_RADIUS + 32
    return (board_size(radius) - width) / 2, (board_size(radius) - height) / 2, width, height


def position(radius: int, space: str) -> Point:
    """The middle of a space on the board's picture."""
    r, d = offset(centre(radius), space)
    middle = board_size(radius) / 2
    return middle + (d - r / 2) * _ACROSS, middle + r * HEX_RADIUS * 1.5


@cache
def board_art(radius: int) -> Art:
    """Draw the sea, with every space named. Nothing else on it could be taken for a piece."""
    size = board_size(radius)
    centres = {space: position(radius, space) for space in spaces(radius)}
    hexes: dict[str, str] = defaultdict(str)
    for space, (x, y) in centres.items():
        shade = sum(offset(centre(radius), space)) % 3
        fill = _SHOAL if space == centre(radius) else _WATERS[shade]
        hexes[fill] += f"M{x:.1f} {y - HEX_RADIUS:.0f}{_HEX_FROM_ITS_TOP}"
    ripples = (
        f"M{x} {y}q14-14 28 0t28 0"
        for y in range(70, size - 40, 110)
        for x in range(50 + y // 110 % 2 * 95, size - 100, 190)
        if all(math.dist((x + 28, y), at) > 115 for at in centres.values())
    )
    parts = [
        backdrop(size, size, BLUE),
        line("".join(ripples), "#3673ae", 6),
        *(shape(tiles, fill, stroke=_GRID, stroke_width=4) for fill, tiles in hexes.items()),
        *(coordinate(space, (round(x), round(y)), 40, _NAMES) for space, (x, y) in centres.items()),
    ]
    return Art(size, size, "".join(parts))


@cache
def framed_board(radius: int) -> Art:
    """The sea with a frame and the game's name, for a table."""
    size, top = board_size(radius), focus(radius)[1]
    frame = element("rect", width=size, height=size, fill="none", stroke=WOOD, stroke_width=56)
    name = label("White Whale", (size / 2, top / 2 + 12), 92, PAPER)
    return Art(size, size, board_art(radius).body + frame + name)
