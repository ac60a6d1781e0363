"""The board in tiles, and the cards."""

import math
from itertools import product
from typing import NamedTuple

from exports.printing.pages import Pages
from games.engine.scenes.kit import Mat
from games.engine.scenes.scene import Art, Deck

# Millimetres: nine fit on either paper.
CARD = (60.0, 84.0)
_CARDS_ACROSS = _CARDS_DOWN = 3


class Tiling(NamedTuple):
    columns: int
    rows: int
    is_landscape: bool


def tiling(pages: Pages, mat: Mat, scale: float) -> Tiling:
    """Return the grid of the fewest pages that holds a mat."""

    def grid(is_landscape: bool) -> Tiling:
        width, height = pages.room(is_landscape=is_landscape)
        columns, rows = mat.art.width * scale / width, mat.art.height * scale / height
        return Tiling(math.ceil(columns), math.ceil(rows), is_landscape)

    return min(grid(False), grid(True), key=lambda found: found.columns * found.rows)


def board(pages: Pages, mat: Mat, scale: float) -> None:
    """Draw the board as equal tiles, one a page, to trim and join."""
    columns, rows, is_landscape = tiling(pages, mat, scale)
    width, height = mat.art.width / columns, mat.art.height / rows
    for row, column in product(range(rows), range(columns)):
        where = f"row {row + 1} of {rows}, column {column + 1} of {columns}"
        pages.begin(f"{mat.name}: {where}.", is_landscape=is_landscape)
        left, top = column * width, row * height
        x, y = (pages.width - width * scale) / 2, (pages.height - height * scale) / 2
        with pages.window((x, y), (width * scale, height * scale)):
            pages.picture(mat.art, (x - left * scale, y - top * scale), mat.art.width * scale)
        pages.cut_marks((x, x + width * scale), (y, y + height * scale))


def cards(pages: Pages, decks: tuple[Deck, ...]) -> None:
    """Draw pages of cards, each followed by its backs, mirrored for a flip on the long edge."""
    pack = [
        (face.art, deck.back)
        for deck in decks
        for face in deck.faces
        for _ in range(deck.unseen.count(face.card))
    ]
    each = _CARDS_ACROSS * _CARDS_DOWN
    if pack and pages.canvas.getPageNumber() % 2:
        pages.begin("Left blank, so that each page of cards is the front of a sheet.")
    for first in range(0, len(pack), each):
        faces, backs = zip(*pack[first : first + each], strict=True)
        numbers = f"{first + 1} to {first + len(faces)} of {len(pack)}"
        _card_page(pages, f"Cards {numbers}.", faces, is_mirrored=False)
        _card_page(pages, f"Backs of cards {numbers}.", backs, is_mirrored=True)


def _card_page(pages: Pages, caption: str, arts: tuple[Art, ...], *, is_mirrored: bool) -> None:
    pages.begin(caption)
    width, height = CARD
    left = (pages.width - _CARDS_ACROSS * width) / 2
    top = (pages.height - _CARDS_DOWN * height) / 2
    across = [left + n * width for n in range(_CARDS_ACROSS + 1)]
    down = [top + n * height for n in range(math.ceil(len(arts) / _CARDS_ACROSS) + 1)]
    columns = across[-2::-1] if is_mirrored else across[:-1]
    places = list(zip(arts, ((x, y) for y in down for x in columns), strict=False))
    for art, at in places:
        pages.bleed(art, at, CARD)
    for art, at in places:
        pages.picture(art, at, width)
    if not is_mirrored:
        pages.cut_marks(across, down)
        # The first cuts take the outer marks with them. On a back, these would mark the card.
        for x, y in product(across, down):
            pages.line((x - 1, y), (x + 1, y), "#ffffff")
            pages.line((x, y - 1), (x, y + 1), "#ffffff")
