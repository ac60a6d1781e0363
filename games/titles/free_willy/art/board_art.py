"""The pictures of the board and of the box's cover."""

from functools import lru_cache
from math import dist

from games.engine.scenes.scene import Art, Point
from games.engine.scenes.spinner_and_die import spinner_face
from games.engine.scenes.svg import (
    INK,
    PAPER,
    circle,
    coordinate,
    element,
    label,
    line,
    outline_through,
    placed,
    shape,
    upright,
    wavy_water,
)
from games.titles.free_willy.art.figures import ORCA, SCENERY, SEAWEED
from games.titles.free_willy.art.layout import (
    CHANNEL_RADIUS,
    FOOTER,
    SPACE_RADIUS,
    Layout,
    layout_of,
)
from games.titles.free_willy.rules.board import Board
from games.titles.free_willy.rules.routes import FINISH, Routes, routes_of

SPINNER_RADIUS = 165

_SEA, _DEEP, _SAND = "#96d9ec", "#1c6ea4", "#f3d9a0"
_PAINT = {
    "red": "#f4776b",
    "orange": "#ffa94d",
    "yellow": "#ffe14d",
    "green": "#7ed67e",
    "blue": "#74b3ff",
    "violet": "#c7a0f2",
    "pink": "#ffb0d4",
    "brown": "#c79a6f",
}
_KEY = (
    ("crossing red", "Crossing: path or channel from here"),
    ("seaweed", "Seaweed: hide here when detected"),
    ("buoy red", "Buoy: back to its crossing"),
    ("willy", "Willy: leap to the lead pawn"),
)


COVER = Art(
    600,
    260,
    element("rect", width=600, height=260, fill="#cdeefb")
    + circle((520, 58), 36, "#ffd23f")
    + wavy_water(600, 160, 260, "#5cb8dd")
    + placed((92, 146), SCENERY[0], scale=1.1)
    + placed((520, 150), SCENERY[3], scale=0.8)
    + placed((290, 118), ORCA, scale=3.9, turned=24)
    + wavy_water(600, 212, 260, _DEEP, shift=30)
    + "".join(circle(at, 6, "#fff") for at in ((392, 196), (452, 186), (368, 206), (470, 204))),
)


def spinner_centre(layout: Layout) -> Point:
    """Where the spinner is printed."""
    return layout.width - SPINNER_RADIUS - 70, layout.height - FOOTER / 2


@lru_cache(maxsize=16)
def board_art(board: Board) -> Art:
    """Draw any valid board."""
    routes, layout = routes_of(board), layout_of(board)
    ends = [layout.centres[routes.channel[0]], layout.centres[FINISH]]
    kinds = dict(zip(routes.channel, board.channel, strict=False)) | routes.kind
    parts = [
        element("rect", width=layout.width, height=layout.height, fill=_SEA),
        *_scenery(layout),
        line(outline_through(ends), "#5cb8dd", 136),
        line(outline_through(ends), _DEEP, 112),
        line(outline_through(layout.trail), "#d3f1f7", 96),
        line(outline_through(layout.trail), "#d3ae66", 72),
        line(outline_through(layout.trail), _SAND, 62),
        *(
            placed(layout.centres[name], upright(space_art(kind), _caption(routes, name, kind)))
            for name, kind in kinds.items()
        ),
        _footer(layout),
        spinner_face(board.spinner, spinner_centre(layout), SPINNER_RADIUS),
    ]
    return Art(layout.width, layout.height, "".join(parts))


def space_art(kind: str) -> str:
    """One kind of space, around its origin."""
    what, _, colour = kind.partition(" ")
    if what in ("open", "arrow"):
        disc = circle((0, 0), CHANNEL_RADIUS, "#cfeaff", stroke=INK, stroke_width=3)
        turning = line("M-10 0H5a8 8 0 0 0 0-19H-11M-4-26L-12-19L-4-12", _DEEP, 4)
        return disc + turning if what == "arrow" else disc
    fills = {"start": "#bdf0c0", "finish": "#ffd23f", "seaweed": "#dcf5d0", "willy": "#d9f1ff"}
    fill = _PAINT[colour] if what == "crossing" else fills.get(what, PAPER)
    rim = 6 if what in ("crossing", "start", "finish") else 3
    disc = circle((0, 0), SPACE_RADIUS, fill, stroke=INK, stroke_width=rim)
    if what == "buoy":
        body = shape("M-19 9L-11-23H11L19 9Z", _PAINT[colour], stroke=INK, stroke_width=3)
        lamp = circle((0, -29), 6, "#fff", stroke=INK, stroke_width=3)
        # Blue and brown share a first letter.
        initial = label("Br" if colour == "brown" else colour[0].upper(), (0, -5), 21)
        return disc + body + lamp + line("M-25 11H25", INK, 4) + initial
    pictures = {"willy": placed((-3, -6), ORCA, scale=0.9), "seaweed": placed((0, -2), SEAWEED)}
    return disc + pictures.get(what, "")


def _scenery(layout: Layout) -> list[str]:
    """Small pictures wherever the sea has room for one, and ripples between."""
    taken = [*layout.centres.values(), *layout.trail]
    grid = [
        (float(x), float(y))
        for x in range(90, layout.width - 60, 30)
        for y in range(80, layout.height - FOOTER - 60, 30)
    ]
    room = {
        point: min(dist(point, other) for other in taken)
        for point in grid[:: 1 + len(grid) // 2000]
    }
    places: list[Point] = []
    for point in sorted(room, key=lambda point: -min(room[point], 175)):
        if room[point] > 120 and all(dist(point, other) > 270 for other in places):
            places.append(point)
    ripples = (
        line(f"M{x + y // 130 % 2 * 110} {y}q13-12 26 0t26 0", "#c3ecf6", 6)
        for y in range(36, layout.height - FOOTER, 130)
        for x in range(24, layout.width - 160, 220)
        if all(dist((x + y // 130 % 2 * 110 + 26, y), place) > 90 for place in places)
    )
    pictures = (
        placed(at, upright(SCENERY[(n + n // 4) % len(SCENERY)]))
        for n, at in enumerate(sorted(places))
    )
    return [*ripples, *pictures]


def _caption(routes: Routes, name: str, kind: str) -> str:
    if kind in ("start", "finish") or name in routes.crossings:
        return label(name.upper(), (0, 0), 18 if len(name) > 5 else 22)
    if kind in ("plain", "open"):
        return coordinate(name, (0, 0), 30 if kind == "plain" else 26)
    return coordinate(name, (0, 17 if kind == "arrow" else 27), 18)


def _footer(layout: Layout) -> str:
    top = layout.height - FOOTER
    parts = [
        element("rect", y=top, width=layout.width, height=FOOTER, fill=PAPER),
        line(f"M0 {top + 8}H{layout.width}", _SAND, 14),
        placed((300, top + 140), ORCA, scale=4, turned=18),
        label("Free Willy", (330, top + 305), 100),
    ]
    for row, (kind, meaning) in enumerate(_KEY):
        y = top + 70 + 88 * row
        parts.append(placed((760, y), space_art(kind), scale=0.85))
        parts.append(element("text", meaning, x=820, y=y + 11, font_size=32, fill=INK))
    return "".join(parts)
