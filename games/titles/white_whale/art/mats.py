"""What lies round the sea: the map under water, the hit-point sheet, the boats and the piles."""

import math
from functools import cache

from msgspec.structs import replace

from games.engine.scenes.kit import DISCARD, DRAW, spot
from games.engine.scenes.scene import RGB, Art, Colour, Point, Space
from games.engine.scenes.svg import INK, PAPER, circle, element, hexagon, label, line, placed, shape
from games.titles.white_whale.art import board_art
from games.titles.white_whale.art.figures import (
    ABYSS,
    BLUE,
    FOAM,
    GOLD,
    RED,
    SPOUT,
    WHALE,
    WOOD,
    bare_boat,
    whale_piece,
)
from games.titles.white_whale.rules.hexes import centre, offset, spaces
from games.titles.white_whale.rules.position import FULL_CREW

_DEPTHS = ("#17466f", "#1d5485", "#123c61")
_DEEP_WIDTH = 900

# Where the Whale's second piece waits while the Whale is on the surface.
DOCK = (72.0, 72.0)
_CREW_HOLES = tuple((130.0 + 105 * place, 160.0) for place in range(FULL_CREW))
LOST_CREW = tuple(spot(str(n), (210.0 + 140 * n, 160.0), 36) for n in range(FULL_CREW))
PEG = Art(200, 200, circle((100, 100), 93, GOLD, stroke=INK, stroke_width=9))
PILES = (spot(DRAW, (180.0, 265.0), 110), spot(DISCARD, (520.0, 265.0), 110))
ROPE = Art(
    200,
    200,
    circle((100, 100), 96, PAPER, stroke=WOOD, stroke_width=8)
    + "".join(
        circle((100, 100), ring, "none", stroke="#c2924a", stroke_width=14, stroke_dasharray="16 4")
        for ring in (22, 42, 62)
    ),
)


@cache
def deep_spaces(radius: int) -> tuple[Space, ...]:
    """The spaces of the map under water: the sea with no margin, shrunk to one width."""
    left, top, width, _ = board_art.focus(radius)
    scale = _DEEP_WIDTH / width
    places = ((name, board_art.position(radius, name)) for name in spaces(radius))
    return tuple(
        replace(
            spot(name, ((x - left) * scale, (y - top) * scale), board_art.HEX_RADIUS * scale),
            is_hex=True,
        )
        for name, (x, y) in places
    )


@cache
def deep_art(radius: int) -> Art:
    """The map that only the Whale sees."""
    _, _, across, down = board_art.focus(radius)
    width, height = _DEEP_WIDTH, math.ceil(down * _DEEP_WIDTH / across)
    parts = [
        element("rect", width=width, height=height, fill=ABYSS),
        circle(DOCK, 56, "none", stroke="#8fd0e8", stroke_width=5, stroke_dasharray="12 12"),
        label("Under", (width - 80, 42), 38, "#8fd0e8"),
        label("water", (width - 80, 82), 38, "#8fd0e8"),
    ]
    for space in deep_spaces(radius):
        fill = _DEPTHS[sum(offset(centre(radius), space.name)) % 3]
        outline = hexagon(space.centre, space.radius)
        parts.append(shape(outline, fill, stroke="#5f9fcc", stroke_width=space.radius / 17))
        parts.append(label(space.name, space.centre, space.radius * 0.66, "#d3f1f7"))
    return Art(width, height, "".join(parts))


def hit_point_places(counters: int) -> tuple[tuple[Point, ...], tuple[Point, ...]]:
    """The numbered holes in rows of ten, and below them the places of lost counters."""
    holes = tuple((95.0 + 90 * (n % 10), 150.0 + 84 * (n // 10)) for n in range(counters))
    top = holes[-1][1] + 122
    return holes, tuple((63.0 + 46 * (n % 20), top + 48 * (n // 20)) for n in range(counters))


@cache
def hit_point_sheet(counters: int) -> Art:
    """A hole for each counter."""
    holes, spares = hit_point_places(counters)
    height, tray = math.ceil(spares[-1][1]) + 50, spares[0][1] - 66
    parts = [
        element("rect", width=1000, height=height, fill=PAPER, stroke=BLUE, stroke_width=20),
        placed((150, 70), SPOUT, WHALE, scale=0.55),
        label("The Whale's hit points", (520, 58), 52),
        element("rect", x=26, y=tray, width=948, height=height - tray - 22, rx=12, fill="#e9dfc4"),
        label("Lost", (500, tray + 20), 26),
    ]
    for number, (x, y) in enumerate(holes, start=1):
        parts.append(circle((x, y), 38, "#d3f1f7", stroke=BLUE, stroke_width=3))
        parts.append(label(str(number), (x, y), 28, BLUE))
    return Art(1000, height, "".join(parts))


@cache
def crew_mat(seat: int, colour: Colour) -> Art:
    """For paper: a boat from above, with a hole for each peg, and the water beside it."""
    hull = "M30 160C90 88 150 92 235 92S400 92 440 160C400 228 320 228 235 228S90 232 30 160Z"
    return Art(
        700,
        260,
        element("rect", width=700, height=260, fill="#a5dcee", stroke=RGB[colour], stroke_width=24)
        + label(f"Boat {seat}'s crew", (235, 50), 42)
        + shape(hull, WOOD, stroke=INK, stroke_width=6)
        + "".join(circle(at, 40, PAPER, stroke=INK, stroke_width=4) for at in _CREW_HOLES)
        + label("Lost", (575, 90), 34)
        + line("M480 208" + "q12-12 24 0t24 0" * 4, "#fff", 6),
    )


@cache
def lost_crew_mat(seat: int, colour: Colour) -> Art:
    """The water where a boat's crew stand once they have been taken off it."""
    return Art(
        700,
        260,
        element("rect", width=700, height=260, fill="#a5dcee", stroke=RGB[colour], stroke_width=24)
        + label(f"Boat {seat}'s lost crew", (350, 56), 46)
        + "".join(circle(place.centre, 54, FOAM) for place in LOST_CREW),
    )


@cache
def pile_mat(deck: str) -> Art:
    """The places of a deck and its discards."""
    # Pale, so that the cards stand out from it.
    colour = BLUE if deck == "Whale" else RED
    parts = [element("rect", width=700, height=460, fill=PAPER, stroke=colour, stroke_width=24)]
    for pile, name in zip(PILES, (f"{deck} deck", "Discards"), strict=True):
        x, y = pile.centre
        box = {"x": x - 122, "y": y - 167, "width": 244, "height": 334, "rx": 18}
        parts.append(element("rect", **box, fill="#e9dfc4"))
        parts.append(label(name, (x, 56), 44, colour))
    return Art(700, 460, "".join(parts))


@cache
def hull_piece(seat: int, colour: Colour) -> Art:
    """A boat's piece that shows no crew, since pegs count them."""
    return _token(bare_boat(seat), RGB[colour], INK)


def _token(picture: str, fill: str, rim: str) -> Art:
    disc = circle((100, 100), 94, fill, stroke=rim, stroke_width=12)
    return Art(200, 200, disc + placed((100, 100), picture, scale=0.86))


SURFACED_WHALE = _token(placed((-2, 6), SPOUT, WHALE, scale=0.92), "#7fcae8", "#fff")


@cache
def submerged_whale(*, unseen: bool) -> Art:
    """The round piece of the Whale under water."""
    pool = whale_piece(submerged=True, unseen=unseen).body
    return _token(placed((-125, -125), pool, scale=1.25), ABYSS, ABYSS)
