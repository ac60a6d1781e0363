"""What is printed beside the board on a table: the name, the key and the spinner."""

import math
from functools import lru_cache
from typing import NamedTuple

from games.engine.scenes.scene import Art, Point
from games.engine.scenes.spinner_and_die import spinner_face
from games.engine.scenes.svg import INK, PAPER, element, label, placed
from games.titles.free_willy.art.board_art import SAND, board_art, space_art
from games.titles.free_willy.rules.board import Board

# The panel is drawn at this size, and then scaled to the height of the board.
_WIDTH, _HEIGHT = 620, 1150
_SPINNER, _SPINNER_RADIUS, _BENCH = (310, 850), 190, (130, 1100)
_KEY = (
    ("crossing red", "Crossing", "Take the path or the channel."),
    ("seaweed", "Seaweed", "Hide here when detected."),
    ("buoy red", "Buoy", "Go back to its crossing."),
    ("willy", "Willy", "Leap to the lead pawn."),
)


class PrintedBoard(NamedTuple):
    """The board with its panel. Pawns that nobody plays wait in a row from `bench`."""

    art: Art
    spinner_centre: Point
    spinner_radius: float
    bench: Point


@lru_cache(maxsize=16)
def printed_board(board: Board) -> PrintedBoard:
    """Put the panel to the right of the board, so that the spaces keep their places."""
    sea = board_art(board)
    scale = sea.height / _HEIGHT
    # A mat may be no deeper than it is wide.
    width = max(sea.height, sea.width + math.ceil(_WIDTH * scale))
    ground = element("rect", x=sea.width, width=width - sea.width, height=sea.height, fill=PAPER)
    panel = placed((sea.width, 0), _panel(board), scale=scale)
    spinner, bench = ((sea.width + x * scale, y * scale) for x, y in (_SPINNER, _BENCH))
    art = Art(width, sea.height, sea.body + ground + panel)
    return PrintedBoard(art, spinner, _SPINNER_RADIUS * scale, bench)


def _panel(board: Board) -> str:
    parts = [
        element("rect", width=14, height=_HEIGHT, fill=SAND),
        label("Free Willy", (_WIDTH / 2, 96), 100),
        spinner_face(board.spinner, _SPINNER, _SPINNER_RADIUS),
    ]
    for row, (kind, name, meaning) in enumerate(_KEY):
        y = 230 + 112 * row
        parts += [
            placed((90, y), space_art(kind), scale=0.9),
            element("text", name, x=156, y=y - 6, font_size=38, fill=INK),
            element("text", meaning, x=156, y=y + 32, font_size=29, fill=INK),
        ]
    return "".join(parts)
