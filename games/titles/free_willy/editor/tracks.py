"""The path, the channel and the spinner, and the spaces that each can be given."""

from games.engine.contract.board_editor import BoardEditor, SpaceKind, Track
from games.engine.scenes.scene import Art
from games.engine.scenes.svg import INK, circle, label, placed
from games.titles.free_willy.art.board_art import SAND, colour_initial, space_art
from games.titles.free_willy.editor.drawing import draw
from games.titles.free_willy.editor.mistakes import mistakes
from games.titles.free_willy.rules.board import (
    COLOURS,
    MAX_CHANNEL,
    MAX_PATH,
    MAX_SECTORS,
    MAX_SPIN,
    STANDARD_BOARD,
)

_BLANK = circle((0, 0), 44, SAND, stroke=INK, stroke_width=3)


def _kind(value: str | int, name: str, *more_art: str) -> SpaceKind:
    art = placed((60, 60), space_art(str(value)), *more_art)
    return SpaceKind(value, name, Art(120, 120, art))


_CROSSINGS = tuple(
    _kind(
        f"crossing {colour}",
        f"{colour.title()} crossing",
        label(colour_initial(colour), (0, 0), 48),
    )
    for colour in COLOURS
)
_BUOYS = tuple(_kind(f"buoy {colour}", f"{colour.title()} buoy") for colour in COLOURS)
_SECTORS = tuple(
    _kind(n, f"Sector of {n}", _BLANK, label(str(n), (0, 0), 56)) for n in range(1, MAX_SPIN + 1)
)

_PATH = Track(
    name="path",
    label="Path",
    hint="Tap each space of the path in turn, from START to FINISH.",
    palette={
        "": (_kind("plain", "Plain", _BLANK), _kind("seaweed", "Seaweed"), _kind("willy", "Willy")),
        "Crossings": _CROSSINGS,
        "Buoys": _BUOYS,
    },
    most=MAX_PATH,
    name_at="p{}".format,
    ends=(_kind("start", "START", label("START", (0, 0), 29, "#fff")), _kind("finish", "FINISH")),
)
_CHANNEL = Track(
    name="channel",
    label="Channel",
    hint="Tap each space of the channel in turn, from the arrow nearest START.",
    palette={"": (_kind("open", "Open water"),), "Crossings": _CROSSINGS},
    most=MAX_CHANNEL,
    name_at="c{}".format,
    ends=(_kind("arrow", "Arrow"),) * 2,
)
_SPINNER = Track(
    name="spinner",
    label="Spinner",
    hint="Give the spinner a number for each of its equal sectors.",
    palette={"": _SECTORS},
    most=MAX_SECTORS,
    name_at=lambda index: f"#{index + 1}",
    initial=STANDARD_BOARD.spinner,
)

BOARD_EDITOR = BoardEditor(
    option="board", tracks=(_PATH, _CHANNEL, _SPINNER), mistakes=mistakes, draw=draw
)
