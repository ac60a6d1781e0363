"""Turning artwork into PNG."""

import math
from collections.abc import Sequence

import font_fredoka_one
import resvg_py

from games.engine.scenes.scene import Art
from games.engine.scenes.svg import FONT, PAPER, document, placed

# The most that Tabletop Simulator loads.
MAX_SIDE = 4096
# Drawing takes time and memory by the pixel, so the largest boards are drawn less finely.
_MOST_PIXELS = 4_500_000
_FINEST = 1.25
FONT_FILE: str = font_fredoka_one.font_files["FredokaOne"]


def png(art: Art, scale: float = 1.5) -> bytes:
    """Draw artwork. Only our own font is used, so that every machine draws the same picture."""
    scale = min(scale, MAX_SIDE / max(art.width, art.height))
    return bytes(
        resvg_py.svg_to_bytes(
            svg_string=document(art),
            width=math.floor(art.width * scale),
            background=PAPER,
            skip_system_fonts=True,
            font_files=[FONT_FILE],
            sans_serif_family=FONT,
        )
    )


def texture(art: Art) -> bytes:
    """Draw artwork at the resolution that Tabletop Simulator's objects use."""
    return png(art, min(_FINEST, math.sqrt(_MOST_PIXELS / (art.width * art.height))))


def sheet(cells: Sequence[Art], columns: int, rows: int) -> Art:
    """Lay pictures of one size out in a grid, row by row."""
    width, height = cells[0].width, cells[0].height
    body = "".join(
        placed((slot % columns * width, slot // columns * height), cell.body)
        for slot, cell in enumerate(cells)
    )
    return Art(width * columns, height * rows, body)
