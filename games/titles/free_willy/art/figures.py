"""The pawns, Stone's vessel, Willy and the sea's small life."""

from functools import cache

from games.engine.scenes.scene import RGB, Art, Colour
from games.engine.scenes.svg import (
    INK,
    PAPER,
    circle,
    element,
    figure,
    line,
    mirrored,
    outline_through,
    outlined,
    placed,
    point_at_angle,
    shape,
)

COLOURS: tuple[Colour, ...] = ("Red", "White", "Blue", "Green")
PAWN_NAMES = ("star", "shell", "fish", "anchor")
GOLD = "#ffd23f"
_WEED, _BLACK, _ALARM = "#3f9e5c", "#16202b", "#ff3b24"


def orca(fill: str = _BLACK) -> str:
    """Willy, facing left, around his origin."""
    return (
        shape(
            "M-30 4C-26-10-12-15 0-14L7-29C11-24 12-18 12-12C20-8 24-3 27 0L36-9C37-3 35 1 33 3"
            "L39 10C34 11 29 9 26 7C18 14 6 16-4 16L0 24C-7 23-12 19-14 15C-23 13-30 10-30 4Z",
            fill,
        )
        + shape("M-28 7C-18 7-6 8 4 11C9 6 15 5 20 7C10 16-18 17-28 7Z", "#fff")
        + element("ellipse", cx=-11, cy=-4, rx=6, ry=3, fill="#fff")
        + circle((-21, 0), 1.3, "#fff")
    )


SEAWEED = line("M-17 18q-9-8 0-16t0-16M0 20q-10-13 0-26t0-26M17 18q-9-9 0-18t0-18", _WEED, 9)


def _eye(x: int, y: int, size: int = 15) -> str:
    return circle((x, y), size, "#fff", stroke=INK, stroke_width=4) + circle(
        (x, y + 2), size // 2, INK
    )


def _face(y: int) -> str:
    return _eye(-17, y) + _eye(17, y) + line(f"M-13 {y + 24}q13 13 26 0", INK, 6)


def _pawn(colour: Colour, outline: str, details: str) -> Art:
    return Art(200, 200, placed((100, 100), figure(outline, RGB[colour]), details))


_STAR_POINTS = (point_at_angle((0, 6), 50 if n % 2 else 90, 36 * n) for n in range(10))
_STAR = outline_through((round(x), round(y)) for x, y in _STAR_POINTS) + "Z"
_SHELL = (
    "M-36 78L-30 54L-76 10A24 24 0 0 1-64-36A26 26 0 0 1-24-64A27 27 0 0 1 24-64"
    "A26 26 0 0 1 64-36A24 24 0 0 1 76 10L30 54L36 78Z"
)
_FISH = (
    "M-86 4C-78-34-52-52-26-54C-12-76 14-78 28-72L18-42Q36-30 46-14L84-44Q72 2 84 48L46 20"
    "Q34 40 12 50L18 72Q-8 74-22 58C-52 58-78 40-86 4Z"
)
_ANCHOR = (
    "M-15-10A40 40 0 1 1 15-10H42V12H15V50Q42 48 52 30L38 24L78 0L86 46L74 40Q56 78 0 86"
    "Q-56 78-74 40L-86 46L-78 0L-38 24L-52 30Q-42 48-15 50V12H-42V-10Z"
)
PAWNS = (
    _pawn("Red", _STAR, _face(0)),
    _pawn(
        "White",
        _SHELL,
        line("M-22-56L-16-30M22-56L16-30M-57-30L-42-12M57-30L42-12M-22 58H22", "#f08fb8", 9)
        + _face(0),
    ),
    _pawn("Blue", _FISH, _eye(-42, -12, 18) + line("M-68 22q14 12 28 4M-4-8q22 12 0 30", INK, 6)),
    _pawn("Green", _ANCHOR, _face(-52)),
)

# From the side, facing right: a black hull with a shark's grin, and the claw held out in front.
_SHIP = (
    figure("M-84 2H-62V-40H-50L-54-70H-24L-26-40H4V2H30L82-8Q76 44 44 62H-62Q-80 40-84 2Z", _BLACK)
    + shape("M-52-62H-26V-50H-51ZM-76 44H60L46 58H-62Z", _ALARM)
    + shape("M-50-28L-32-22V-10H-50ZM-6-28L-24-22V-10H-6Z", GOLD)
    + shape("M-12 16L72 6L62 32L14 36Z", _ALARM)
    + shape("M-12 16L4 32L12 13L25 31L33 11L46 29L53 8L64 24L72 6Z", "#fff")
    + line("M16 0L20-48H42", "#fff", 22)
    + outlined(
        "M28-50C30-88 72-94 94-66L76-70L72-60L62-66L54-50L64-38L72-44L78-34L92-40"
        "C72-12 30-16 28-50Z",
        GOLD,
        6,
    )
    + line("M16 0L20-48H36", _BLACK, 12)
)
_HEADING = figure("M0-160L40-114H17V-60H-17V-114H-40Z", _ALARM)
VESSEL = Art(200, 200, placed((100, 100), _SHIP))


@cache
def vessel(bearing: int) -> Art:
    """Stone's vessel, with an arrow on the water that points where it sails next."""
    ship = _SHIP if bearing < 180 else mirrored(_SHIP)
    return Art(200, 200, placed((100, 100), placed((0, 0), _HEADING, turned=bearing), ship))


# On a table the vessel is turned by hand, so it is seen from above with its claw at the top.
VESSEL_TOKEN = Art(
    200,
    200,
    circle((100, 100), 100, _ALARM)
    + shape(
        "M100 58C130 76 140 98 140 124V178H60V124C60 98 70 76 100 58Z",
        _BLACK,
        stroke="#fff",
        stroke_width=6,
    )
    + shape("M76 118L96 126V140H76ZM124 118L104 126V140H124Z", GOLD)
    + outlined(
        "M92 100V70C58 64 56 26 86 10C78 32 86 44 100 46C114 44 122 32 114 10"
        "C144 26 142 64 108 70V100Z",
        "#e6ebf0",
    ),
)
ARROW = Art(
    200,
    200,
    circle((100, 100), 100, PAPER)
    + shape("M100 6L138 76H112V170H88V76H62Z", INK)
    + circle((100, 100), 7, GOLD),
)

_PINE = shape("M0-46L14-22H7L20 0H-20L-7-22H-14Z", "#1f7a45")
ISLET = (
    element("ellipse", cy=22, rx=66, ry=17, fill="#d3f1f7")
    + shape("M-56 22C-44-8 40-12 56 22Q0 34-56 22Z", "#f3d9a0")
    + placed((-16, 10), _PINE)
    + placed((18, 14), _PINE, scale=0.75)
)
SAILING_BOAT = (
    line("M-46 34q12-10 23 0t23 0t23 0t23 0", "#d3f1f7", 6)
    + shape("M-34 14H34L22 30H-22Z", "#b8352c")
    + shape("M2-46V9H34ZM-4-32V9H-28Z", "#fff")
)
