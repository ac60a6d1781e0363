"""Willy, the pawns, the vessel and the sea's small life, each drawn around its origin."""

from games.engine.scenes.scene import RGB, Art, Colour
from games.engine.scenes.svg import (
    INK,
    PAPER,
    circle,
    element,
    line,
    outline_through,
    placed,
    point_at_angle,
    shape,
)

COLOURS: tuple[Colour, ...] = ("Red", "White", "Blue", "Green")
PAWN_NAMES = ("star", "shell", "fish", "anchor")
_WEED, _BLACK, _GOLD = "#2c8a4b", "#16202b", "#ffd23f"

ORCA = (
    shape(
        "M-30 4C-26-10-12-15 0-14L7-29C11-24 12-18 12-12C20-8 24-3 27 0L36-9C37-3 35 1 33 3"
        "L39 10C34 11 29 9 26 7C18 14 6 16-4 16L0 24C-7 23-12 19-14 15C-23 13-30 10-30 4Z",
        _BLACK,
    )
    + shape("M-28 7C-18 7-6 8 4 11C9 6 15 5 20 7C10 16-18 17-28 7Z", "#fff")
    + element("ellipse", cx=-11, cy=-4, rx=6, ry=3, fill="#fff")
    + circle((-21, 0), 1.3, "#fff")
)
SEAWEED = "".join(
    line(f"M{x} 14q-8 {-tall} 0 {-2 * tall}t0 {-2 * tall}", _WEED, 6)
    for x, tall in ((-14, 7), (0, 11), (14, 8))
)


def _star(fill: str) -> str:
    points = (point_at_angle((0, 0), 26 if n % 2 else 58, 36 * n) for n in range(10))
    return shape(outline_through(points) + "Z", fill, stroke=fill, stroke_width=10)


def _fish(fill: str, eye: str) -> str:
    body = shape("M-60 0C-40-42 10-42 32-8L62-32V32L32 8C10 42-40 42-60 0Z", fill)
    return body + circle((-32, -6), 7, eye)


_SHELL = shape("M-18 50L-14 32L-58-6C-52-68 52-68 58-6L14 32L18 50Z", "#b5477e") + line(
    "M0 28V-44M-8 26L-32-32M8 26L32-32", "#fff", 6
)
_ANCHOR = line("M0-32V54M-26-14H26M-50 16C-40 66 40 66 50 16", "#fff", 14) + circle(
    (0, -46), 13, "none", stroke="#fff", stroke_width=10
)
PAWNS = tuple(
    Art(
        200,
        200,
        circle((100, 100), 100, INK)
        + circle((100, 100), 84, RGB[colour], stroke="#fff", stroke_width=12)
        + placed((100, 100), symbol),
    )
    for colour, symbol in zip(
        COLOURS, (_star("#fff"), _SHELL, _fish("#fff", INK), _ANCHOR), strict=True
    )
)

_TRAWLER = (
    shape("M100 52C128 72 136 96 136 120V172H64V120C64 96 72 72 100 52Z", "#c3ccd6")
    + element("rect", x=80, y=108, width=40, height=46, rx=6, fill="#fff")
    + circle((100, 131), 11, _BLACK)
    + line("M100 94V46M100 50C74 48 72 30 86 18M100 50C126 48 128 30 114 18", _GOLD, 12)
)
VESSEL = Art(200, 200, circle((100, 100), 96, _BLACK, stroke=_GOLD, stroke_width=8) + _TRAWLER)
ARROW = Art(
    200,
    200,
    circle((100, 100), 100, PAPER)
    + shape("M100 6L138 76H112V170H88V76H62Z", INK)
    + circle((100, 100), 7, _GOLD),
)

_PINE = shape("M0-46L14-22H7L20 0H-20L-7-22H-14Z", "#1f7a45")
_ISLET = (
    element("ellipse", cy=22, rx=66, ry=17, fill="#d3f1f7")
    + shape("M-56 22C-44-8 40-12 56 22Q0 34-56 22Z", "#f3d9a0")
    + placed((-16, 10), _PINE)
    + placed((18, 14), _PINE, scale=0.75)
)
_SHOAL = "".join(
    placed(at, _fish("#ff9d5c", INK), scale=0.3) for at in ((-24, -18), (22, -4), (-12, 22))
)
_SAIL = (
    line("M-46 34q12-10 23 0t23 0t23 0t23 0", "#d3f1f7", 6)
    + shape("M-34 14H34L22 30H-22Z", "#b8352c")
    + shape("M2-46V9H34ZM-4-32V9H-28Z", "#fff")
)
SCENERY = (_ISLET, _SHOAL, placed((0, 0), ORCA, scale=1.7, turned=20), _SAIL)
