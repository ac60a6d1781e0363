"""The pictures of the sea and of the box's cover."""

import math
from functools import cache

from games.engine.scenes.scene import Art, Point
from games.engine.scenes.svg import (
    PAPER,
    circle,
    coordinate,
    element,
    hexagon,
    label,
    line,
    placed,
    shape,
    wavy_water,
)
from games.titles.white_whale.art.figures import BLUE, GOLD, SPOUT, WHALE, WOOD, boat
from games.titles.white_whale.rules.hexes import centre, offset, spaces

HEX_RADIUS = 70
_ACROSS = HEX_RADIUS * math.sqrt(3)
_RIM = 150
_WATERS = ("#8fd0e8", "#a5dcee", "#7cc4e2")
_GULL = line("M-22 0q11-14 22 0q11-14 22 0", "#fff", 5)
_COMPASS = (
    circle((0, 0), 46, "none", stroke="#bfe3f5", stroke_width=4)
    + shape("M0-74L13-13L74 0L13 13L0 74L-13 13L-74 0L-13-13Z", PAPER)
    + shape("M0-74L13-13L0 0L74 0L13 13L0 0L0 74L-13 13L0 0L-74 0L-13-13L0 0Z", GOLD)
)

COVER = Art(
    600,
    260,
    element("rect", width=600, height=260, fill="#ffdfa6")
    + circle((470, 120), 74, "#ffb45c")
    + placed((90, 52), _GULL)
    + placed((540, 44), _GULL, scale=0.7)
    + wavy_water(600, 150, 260, "#4b9fd0")
    + placed((470, 150), boat(3), scale=0.85, turned=-7)
    + placed((215, 152), SPOUT, WHALE, scale=1.9, turned=4)
    + wavy_water(600, 205, 260, BLUE, shift=30),
)


def board_size(radius: int) -> int:
    """The width and height of the board's picture."""
    return math.ceil((2 * radius + 1) * _ACROSS) + 2 * _RIM


def focus(radius: int) -> tuple[float, float, float, float]:
    """The box around the hexes."""
    width, height = (2 * radius + 1) * _ACROSS + 36, (3 * radius + 2) * HEX_RADIUS + 36
    return (board_size(radius) - width) / 2, (board_size(radius) - height) / 2, width, height


def position(radius: int, space: str) -> Point:
    """The middle of a space on the board's picture."""
    r, d = offset(centre(radius), space)
    middle = board_size(radius) / 2
    return middle + (d - r / 2) * _ACROSS, middle + r * HEX_RADIUS * 1.5


@cache
def board_art(radius: int) -> Art:
    """Draw the sea, with every space named."""
    size = board_size(radius)
    left, top, width, height = focus(radius)
    scale = width / 1370
    west, east = left + 135 * scale, left + width - 135 * scale
    north, south = top + 135 * scale, top + height - 125 * scale
    ripple = "q14-14 28 0t28 0"
    parts = [
        element("rect", width=size, height=size, fill=BLUE, stroke=WOOD, stroke_width=56),
        *(
            line(f"M{x + y // 110 % 2 * 95} {y}{ripple}", "#3b7dba", 6)
            for y in range(70, size - 40, 110)
            for x in range(50, size - 190, 190)
        ),
        *(
            shape(hexagon(position(radius, space), HEX_RADIUS + 12), PAPER)
            for space in spaces(radius)
        ),
        *(_hex(radius, space) for space in spaces(radius)),
        placed((west, north), SPOUT, WHALE, scale=1.15 * scale),
        placed((east, north), _COMPASS, scale=1.1 * scale),
        placed((west, south - 30), _GULL, placed((52, 44), _GULL, scale=0.7), scale=1.3 * scale),
        placed((east, south), boat(3), scale=1.15 * scale, turned=-6),
        label("White Whale", (size / 2, top / 2 + 12), 92, PAPER),
    ]
    return Art(size, size, "".join(parts))


def _hex(radius: int, space: str) -> str:
    at = position(radius, space)
    r, d = offset(centre(radius), space)
    fill = "#d9f3f0" if space == centre(radius) else _WATERS[(r + d) % 3]
    tile = shape(hexagon(at, HEX_RADIUS), fill, stroke="#fff", stroke_width=4)
    return tile + coordinate(space, at, 36)
