"""The pictures: the sea, the Whale, the boats and the cards."""

import math
from functools import cache
from textwrap import wrap

from games.engine.scene import RGB, Art, Colour, Point
from games.engine.svg import (
    INK,
    PAPER,
    around,
    circle,
    element,
    label,
    line,
    placed,
    shape,
    through,
)
from games.titles.white_whale.cards import EFFECTS, NAMES, WHALE_DECK
from games.titles.white_whale.hexes import centre, offset, spaces

HEX_RADIUS = 70
_ACROSS = HEX_RADIUS * math.sqrt(3)
_RIM = 150
_CARD_WIDTH, _CARD_HEIGHT = 400, 560

_WATERS = ("#8fd0e8", "#a5dcee", "#7cc4e2")
_BLUE, _RED, _WOOD, _GOLD = "#1f5f9e", "#b8352c", "#8a5a2b", "#ffd23f"

_WHALE = (
    shape(
        "M-78-4C-78-30-62-36-30-34C6-32 30-14 50-10C56-12 58-20 56-28C46-32 42-42 44-50C54-48 "
        "62-44 65-37C70-44 80-46 88-44C86-34 80-28 72-26C74 8 40 32-10 32L-2 46C-16 46-26 40-30 "
        "32C-62 31-78 22-78-4Z",
        "#fff",
        stroke=INK,
        stroke_width=4,
    )
    + circle((-42, -2), 4.5, INK)
    + line("M-76 12C-62 19-50 19-38 14", INK, 3.5)
)
_SPOUT = line("M-52-42V-58M-52-54C-56-68-68-68-72-60M-52-54C-48-68-36-68-32-60", "#3b9bd6", 5)
_HULL = shape(
    "M-70 0H70C62 26 44 38 20 38H-20C-44 38-62 26-70 0Z", _WOOD, stroke=INK, stroke_width=4
)
_BOAT = (
    "".join(
        shape(f"M{x - 13} 2V-8a13 13 0 0 1 26 0V2Z", INK) + circle((x, -31), 10, INK)
        for x in (-34, 0, 34)
    )
    + _HULL
)
_HARPOON = line("M-80 0H56", _WOOD, 8) + shape("M88 0L44-20L56 0L44 20Z", "#6c7a89", stroke=INK)
_WAVES = line("M-120 0q15-16 30 0t30 0t30 0t30 0t30 0t30 0t30 0t30 0", "#3b9bd6", 7)
_STREAKS = line("M0-24H44M10 0H64M0 24H44", INK, 6)
_PICTURES = {
    "charge": placed((-30, 6), _WHALE, scale=1.25) + placed((84, 14), _STREAKS),
    "submerge": placed((0, -62), _WAVES)
    + placed((0, 34), _WHALE, scale=1.1)
    + "".join(circle(at, 7, "#3b9bd6") for at in ((-84, -24), (-62, -38))),
    "dive": placed((0, -34), _WAVES) + placed((0, 4), _WHALE, scale=1.1, turned=-60),
    "smash": "".join(
        line(through([around((0, 0), 84, turn), around((0, 0), 108, turn)]), "#f08c00", 8)
        for turn in range(0, 360, 30)
    )
    + placed((0, 2), _WHALE, scale=0.85, turned=20),
    "sprint": placed((40, 0), _BOAT, scale=1.25) + placed((-130, 6), _STREAKS),
    "harpoon": placed((0, 0), _HARPOON, scale=1.45, turned=-32),
    "rope": line("M-62 8C-140 60-60 104-20 70S-50 30-40 70S70 100 116 60", "#c2924a", 7)
    + placed((20, -32), _HARPOON, scale=1.15, turned=-26),
    "keen-eye": shape("M-112 0Q0-112 112 0Q0 112-112 0Z", "#fff", stroke=INK, stroke_width=7)
    + circle((0, 0), 44, "#3b9bd6")
    + circle((0, 0), 21, INK)
    + circle((13, -14), 9, "#fff"),
    "first-aid": circle((0, 0), 68, "none", stroke=INK, stroke_width=48)
    + circle((0, 0), 68, "none", stroke="#fff", stroke_width=38)
    + circle((0, 0), 68, "none", stroke=_RED, stroke_width=38, stroke_dasharray=53.4),
}

WHALE_PIECE = Art(200, 200, circle((100, 100), 100, _BLUE) + placed((96, 104), _WHALE))


def board_size(radius: int) -> int:
    """The width and height of the board's picture."""
    return math.ceil((2 * radius + 1) * _ACROSS) + 2 * _RIM


def position(radius: int, space: str) -> Point:
    """The middle of a space on the board's picture."""
    r, d = offset(centre(radius), space)
    middle = board_size(radius) / 2
    return middle + (d - r / 2) * _ACROSS, middle + r * HEX_RADIUS * 1.5


@cache
def board_art(radius: int) -> Art:
    """Draw the round sea, with every space named."""
    size = board_size(radius)
    middle = (size / 2, size / 2)
    corner = size / 1630
    parts = [
        element("rect", width=size, height=size, fill=PAPER),
        circle(middle, size / 2 - 46, _BLUE, stroke=_WOOD, stroke_width=28),
        circle(
            middle, size / 2 - 80, "none", stroke=_GOLD, stroke_width=5, stroke_dasharray="4 22"
        ),
        *(_hex(radius, space) for space in spaces(radius)),
        placed((150 * corner, 140 * corner), _SPOUT, _WHALE, scale=1.25 * corner),
        placed((size - 140 * corner, size - 120 * corner), _BOAT, scale=1.25 * corner),
        label("White Whale", (middle[0], size * 0.06 + 60), 62 * corner, "#fff"),
    ]
    return Art(size, size, "".join(parts))


@cache
def boat_piece(seat: int, colour: Colour) -> Art:
    """A boat's round piece, with its seat's number."""
    rim = circle((100, 100), 100, RGB[colour]) + circle((100, 100), 84, PAPER)
    number = label(str(seat), (100, 136), 40, "#fff")
    return Art(200, 200, rim + placed((100, 112), _BOAT, scale=1.05) + number)


@cache
def card_face(card: str) -> Art:
    """A card with its name, picture and effect."""
    colour = _BLUE if card in WHALE_DECK else _RED
    effect = [
        label(words, (200, 402 + 34 * row), 26) for row, words in enumerate(wrap(EFFECTS[card], 23))
    ]
    return _card(
        colour,
        element("rect", x=22, y=104, width=356, height=434, rx=18, fill=PAPER),
        element("rect", x=36, y=118, width=328, height=246, rx=12, fill="#d3f1f7"),
        label(NAMES[card], (200, 56), 50, "#fff"),
        placed((200, 240), _PICTURES[card]),
        *effect,
    )


@cache
def card_back(deck: str) -> Art:
    """The back of the `whale` or the `whaler` deck."""
    picture = _SPOUT + _WHALE if deck == "whale" else _BOAT
    return _card(
        _BLUE if deck == "whale" else _RED,
        circle((200, 250), 150, "#d3f1f7", stroke=_GOLD, stroke_width=10),
        placed((196, 262), picture, scale=1.4),
        label(deck.title(), (200, 474), 60, "#fff"),
    )


def _card(colour: str, *parts: str) -> Art:
    ground = element("rect", width=_CARD_WIDTH, height=_CARD_HEIGHT, fill=colour)
    return Art(_CARD_WIDTH, _CARD_HEIGHT, ground + "".join(parts))


def _hex(radius: int, space: str) -> str:
    x, y = position(radius, space)
    r, d = offset(centre(radius), space)
    outline = through(around((x, y), HEX_RADIUS, turn) for turn in range(0, 360, 60)) + "Z"
    fill = "#ffe9a8" if space == centre(radius) else _WATERS[(r + d) % 3]
    return shape(outline, fill, stroke="#fff", stroke_width=4) + label(space, (x, y), 28, "#1b4d78")
