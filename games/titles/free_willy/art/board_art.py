"""The pictures of the board and of the box's cover."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist

from games.engine.scenes.scene import Art, Point
from games.engine.scenes.svg import (
    INK,
    backdrop,
    circle,
    coordinate,
    element,
    label,
    line,
    outline_through,
    placed,
    point_at_angle,
    shape,
    wavy_water,
)
from games.titles.free_willy.art.curves import bearing, between, toward
from games.titles.free_willy.art.figures import GOLD, ISLET, SAILING_BOAT, SEAWEED, orca
from games.titles.free_willy.art.layout import CHANNEL_RADIUS, SPACE_RADIUS, Layout, layout_of
from games.titles.free_willy.rules.board import Board
from games.titles.free_willy.rules.routes import FINISH, START, Routes, routes_of

SEA, SAND = "#9fdfee", "#fbe9bb"
_DEEP, _SHALLOW, _SHORE = "#175a94", "#3a84c2", "#d9b068"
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
_ONWARD = shape("M0-34L28 0H11V30H-11V0H-28Z", "#fff")
_FLAG = (
    line("M-24 34V-34", INK, 6)
    + shape("M-22-34H32V6H-22Z", "#fff", stroke=INK, stroke_width=4)
    + shape(
        "M-22-34h18v13h-18zm36 0h18v13h-18zm-18 13h18v14h-18zm-18 14h18v13h-18zm36 0h18v13h-18z",
        INK,
    )
)

COVER = Art(
    600,
    260,
    element("rect", width=600, height=260, fill="#cdeefb")
    + circle((520, 58), 36, GOLD)
    + wavy_water(600, 160, 260, "#5cb8dd")
    + placed((92, 146), ISLET, scale=1.1)
    + placed((520, 150), SAILING_BOAT, scale=0.8)
    + placed((290, 118), orca(), scale=3.9, turned=24)
    + wavy_water(600, 212, 260, "#1c6ea4", shift=30)
    + "".join(circle(at, 6, "#fff") for at in ((392, 196), (452, 186), (368, 206), (470, 204))),
)


@lru_cache(maxsize=16)
def board_art(board: Board) -> Art:
    """Draw any valid board."""
    routes, layout = routes_of(board), layout_of(board)
    kinds = dict(zip(routes.channel, board.channel, strict=False)) | routes.kind
    path, channel = (_rough_outline(way) for way in (layout.path, layout.channel))
    junctions = [layout.centres[name] for name in (*routes.crossings, FINISH)]
    in_open_water = [
        (at, way)
        for at, way in layout.channel_borders
        if all(dist(at, junction) > 1.5 * SPACE_RADIUS for junction in junctions)
    ]
    parts = [
        backdrop(layout.width, layout.height, SEA),
        _ripples(layout),
        line(path, _SHORE, 102),
        line(path, SAND, 92),
        line(_chevrons(layout.path_borders, 47, 14), _SHORE, 5),
        line(channel, _DEEP, 84),
        line(_chevrons(in_open_water, 13, 8), "#8cc4ee", 5),
        *_ways_back(routes, layout),
        *(
            placed(layout.centres[name], space_art(kind), _caption(name, kind))
            for name, kind in kinds.items()
        ),
        _signpost(layout, START),
        _signpost(layout, FINISH),
    ]
    return Art(layout.width, layout.height, "".join(parts))


def space_icon(kind: str) -> Art:
    """One kind of space as a picture of its own."""
    return Art(120, 120, placed((60, 60), space_art(kind)))


def space_art(kind: str) -> str:
    """One kind of space, around its origin. A plain space is only a length of the path."""
    what, _, colour = kind.partition(" ")
    match what:
        case "open":
            return circle((0, 0), CHANNEL_RADIUS - 2, _SHALLOW)
        case "arrow":
            turning = line("M-9 2H6a10 10 0 0 0 0-20H-13M-5-27L-15-18L-5-9", "#fff", 6)
            return space_art("open") + turning
        case "crossing":
            return circle((0, 0), SPACE_RADIUS, _PAINT[colour], stroke=_DEEP, stroke_width=8)
        case "seaweed":
            return circle((0, 0), 42, "#cdeeb4") + placed((0, -6), SEAWEED)
        case "willy":
            return circle((0, 0), 42, "#c4e9f7") + placed((-3, -7), orca("#33506b"), turned=15)
        case "buoy":
            return _buoy(colour)
        case "start":
            return circle((0, 0), SPACE_RADIUS + 6, "#2c9a52", stroke="#fff", stroke_width=8)
        case "finish":
            disc = circle((0, 0), SPACE_RADIUS + 6, GOLD, stroke="#fff", stroke_width=8)
            return disc + _FLAG
    return ""


def colour_initial(colour: str) -> str:
    """A letter for those who cannot tell the colours apart. Blue and brown would share one."""
    return "Br" if colour == "brown" else colour[0].upper()


def _chevrons(borders: list[tuple[Point, int]], half_width: int, tip: int) -> str:
    """Outline a mark between each space and the next, which points the way."""
    corners = ((half_width, -95), (tip, 0), (half_width, 95))
    return "".join(
        _rough_outline([point_at_angle(at, far, way + turn) for far, turn in corners])
        for at, way in borders
    )


def _buoy(colour: str) -> str:
    body = shape("M-22 10L-12-28H12L22 10Z", _PAINT[colour], stroke=_DEEP, stroke_width=4)
    initial = label(colour_initial(colour), (0, -7), 24, _DEEP)
    lamp = circle((0, -34), 6, "#fff", stroke=_DEEP, stroke_width=4)
    return (
        circle((0, 0), 42, _PAINT[colour], opacity=0.4)
        + body
        + lamp
        + line("M-29 11H29", _DEEP, 5)
        + initial
    )


def _caption(name: str, kind: str) -> str:
    if kind in (START, FINISH):
        return ""
    if kind.startswith("crossing"):
        return coordinate(name, (0, 0), 24)
    ink = "#fff" if kind in ("open", "arrow") else INK
    if kind in ("plain", "open"):
        return coordinate(name, (0, 0), 32, ink)
    return coordinate(name, (0, 19 if kind == "arrow" else 29), 26, ink)


def _signpost(layout: Layout, end: str) -> str:
    """Name an end of the race beside it, where pawns do not cover the word."""
    (x, y), inward = layout.centres[end], layout.path[1 if end == START else -2]
    at = (x + (166 if inward[0] < x else -166), y)
    if any(dist(at, centre) < 130 for centre in layout.centres.values()) or not (
        90 < at[0] < layout.width - 90
    ):
        return label("START", (x, y), 29, "#fff") if end == START else ""
    onward = placed((x, y), _ONWARD, turned=bearing((x, y), inward)) if end == START else ""
    return onward + label(end.upper(), at, 50, _DEEP)


def _ways_back(routes: Routes, layout: Layout) -> Iterator[str]:
    """Draw an arrow from each buoy to its crossing, unless it would run over another space."""
    for name, kind in routes.kind.items():
        what, _, colour = kind.partition(" ")
        if what != "buoy":
            continue
        buoy, crossing = layout.centres[name], layout.centres[colour]
        others = set(layout.centres.values()) - {buoy, crossing}
        along = (between(buoy, crossing, step / 20) for step in range(21))
        if not 150 < dist(buoy, crossing) < 600 or any(
            dist(at, other) < SPACE_RADIUS for at in along for other in others
        ):
            continue
        length = round(dist(buoy, crossing)) - 2 * SPACE_RADIUS
        arrow = f"M0 0L19 32H6V{length}H-6V32H-19Z"
        yield placed(
            toward(crossing, buoy, SPACE_RADIUS + 6),
            shape(arrow, _PAINT[colour], stroke=_SHALLOW, stroke_width=3),
            turned=bearing(buoy, crossing),
        )


def _ripples(layout: Layout) -> str:
    starts = (
        (x + y // 188 % 2 * 80, y)
        for y in range(160, layout.height, 188)
        for x in range(20, layout.width - 100, 160)
    )
    taken = [*layout.centres.values(), *(at for at, _ in layout.path_borders)]
    clear = (at for at in starts if all(dist((at[0] + 26, at[1]), to) > 84 for to in taken))
    return line("".join(f"M{x} {y}q13-12 26 0t26 0" for x, y in clear), "#c9f0f8", 6)


def _rough_outline(points: list[Point]) -> str:
    return outline_through((round(x), round(y)) for x, y in points)
