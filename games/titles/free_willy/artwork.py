"""The pictures: the board, Stone's vessel and the spinner's arrow."""

from functools import lru_cache

from games.engine.scene import Art, Point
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
from games.titles.free_willy.board import Board
from games.titles.free_willy.chart import FINISH, Chart, chart_of
from games.titles.free_willy.layout import FOOTER, SPACE_RADIUS, Layout, layout_of

SPINNER_RADIUS = 165

_SEA, _DEEP, _SAND, _WEED = "#a9e1ee", "#1c6ea4", "#f3d9a0", "#2c8a4b"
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

_ORCA = (
    shape(
        "M-30 4C-26-10-12-15 0-14L7-29C11-24 12-18 12-12C20-8 24-3 27 0L36-9C37-3 35 1 33 3"
        "L39 10C34 11 29 9 26 7C18 14 6 16-4 16L0 24C-7 23-12 19-14 15C-23 13-30 10-30 4Z",
        "#16202b",
    )
    + shape("M-28 7C-18 7-6 8 4 11C9 6 15 5 20 7C10 16-18 17-28 7Z", "#fff")
    + element("ellipse", cx=-13, cy=-3, rx=6, ry=3, fill="#fff")
)
_SEAWEED = "".join(
    line(f"M{x} 14q-8 {-tall} 0 {-2 * tall}t0 {-2 * tall}", _WEED, 6)
    for x, tall in ((-14, 7), (0, 11), (14, 8))
)

VESSEL = Art(
    200,
    200,
    circle((100, 100), 100, "#20262e")
    + shape("M100 48C126 68 134 92 134 118V176H66V118C66 92 74 68 100 48Z", "#aab4bf")
    + element("rect", x=80, y=108, width=40, height=44, rx=6, fill="#fff")
    + circle((100, 130), 10, "#20262e")
    + line("M100 92V40M100 44C78 42 76 26 88 14M100 44C122 42 124 26 112 14", "#ffd23f", 9),
)
ARROW = Art(
    200,
    200,
    circle((100, 100), 100, PAPER)
    + shape("M100 6L138 76H112V170H88V76H62Z", INK)
    + circle((100, 100), 7, "#ffd23f"),
)


def spinner_centre(layout: Layout) -> Point:
    """Where the spinner is printed."""
    return layout.width - SPINNER_RADIUS - 70, layout.height - FOOTER / 2


@lru_cache(maxsize=16)
def board_art(board: Board) -> Art:
    """Draw any valid board."""
    chart, layout = chart_of(board), layout_of(board)
    ends = [layout.centres[chart.channel[0]], layout.centres[FINISH]]
    kinds = dict(zip(chart.channel, board.channel, strict=False)) | chart.kind
    parts = [
        element("rect", width=layout.width, height=layout.height, fill=_SEA),
        *_ripples(layout),
        line(through(ends), _DEEP, 128),
        line(through(layout.trail), "#d3ae66", 62),
        line(through(layout.trail), _SAND, 52),
        *(
            placed(layout.centres[name], _space(kind), _caption(chart, name, kind))
            for name, kind in kinds.items()
        ),
        _footer(layout),
        _spinner(board.spinner, spinner_centre(layout)),
    ]
    return Art(layout.width, layout.height, "".join(parts))


def _ripples(layout: Layout) -> list[str]:
    return [
        line(f"M{x + (y // 150) % 2 * 140} {y}q15-14 30 0t30 0", "#d3f1f7", 6)
        for y in range(45, layout.height - FOOTER, 150)
        for x in range(30, layout.width - 200, 280)
    ]


def _space(kind: str) -> str:
    what, _, colour = kind.partition(" ")
    fill = {
        "crossing": _PAINT.get(colour, PAPER),
        "start": "#bdf0c0",
        "finish": "#ffd23f",
        "seaweed": "#dcf5d0",
        "open": "#cfeaff",
        "arrow": "#cfeaff",
    }.get(what, PAPER)
    large = what in ("crossing", "start", "finish")
    disc = circle(
        (0, 0), SPACE_RADIUS + 5 * large, fill, stroke=INK, stroke_width=6 if large else 3
    )
    if what == "buoy":
        body = shape("M-17 8L-9-22H9L17 8Z", _PAINT[colour], stroke=INK, stroke_width=3)
        lamp = circle((0, -27), 6, "#fff", stroke=INK, stroke_width=3)
        return (
            disc + body + lamp + line("M-24 10H24", INK, 4) + label(colour[0].upper(), (0, -6), 19)
        )
    pictures = {
        "willy": placed((-3, -6), _ORCA, scale=0.85),
        "seaweed": placed((0, -2), _SEAWEED),
        "arrow": line("M-12 4H6a10 10 0 0 0 0-26H-14M-5-31L-15-22L-5-13", _DEEP, 5),
    }
    return disc + pictures.get(what, "")


def _caption(chart: Chart, name: str, kind: str) -> str:
    if kind in ("start", "finish") or name in chart.crossings:
        return label(name.upper(), (0, 0), 19)
    return label(name, (0, 0), 24) if kind in ("plain", "open") else label(name, (0, 25), 17)


def _footer(layout: Layout) -> str:
    top = layout.height - FOOTER
    parts = [
        element("rect", y=top, width=layout.width, height=FOOTER, fill=PAPER),
        line(f"M0 {top}H{layout.width}", _SAND, 14),
        placed((300, top + 140), _ORCA, scale=4, turned=18),
        label("Free Willy", (330, top + 305), 100),
    ]
    for row, (kind, meaning) in enumerate(_KEY):
        y = top + 70 + 88 * row
        parts.append(placed((760, y), _space(kind), scale=0.85))
        parts.append(element("text", meaning, x=820, y=y + 11, font_size=32, fill=INK))
    return "".join(parts)


def _spinner(sectors: tuple[int, ...], centre: Point) -> str:
    step = 360 / len(sectors)
    parts = [circle(centre, SPINNER_RADIUS, _SEA, stroke=INK, stroke_width=6)]
    for index, value in enumerate(sectors):
        parts.append(line(through([centre, around(centre, SPINNER_RADIUS, index * step)]), INK, 4))
        parts.append(
            label(str(value), around(centre, SPINNER_RADIUS - 38, (index + 0.5) * step), 46)
        )
    return "".join(parts)
