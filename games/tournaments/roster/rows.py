"""A roster's rows of cells, whatever file they came from, and the limits on their size."""

import re
import unicodedata
from collections.abc import Iterable
from string import ascii_uppercase
from typing import NamedTuple

from games.engine.refusals import BadInput
from games.tournaments.drawing.seatings import MAX_ENTRANTS

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 5000, 200, 200_000
MAX_LINE, MAX_CHARACTERS, MAX_ADDRESSES = 100_000, 2_200_000, 10_000
SAVE_AS = "Save it as .xlsx or CSV, or paste the names and addresses."
_INVISIBLE = re.compile("[\x1a\u00ad\u200b\u200e\u200f\u202a\u202c\u2060\ufeff]")
_NORMALISED_AT_ONCE = 120


class Row(NamedTuple):
    line: int
    cells: list[str]


def has_address(text: str) -> bool:
    return "@" in text and bool(re.search(r"[^\s@,;]@", text))


def column_letters(column: int) -> str:
    """Name a column, counted from 0, as a spreadsheet does: A to Z, and then AA."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + ascii_uppercase[last]


def tidy_rows(rows: Iterable[Row]) -> list[Row]:
    """Tidy the rows, and drop the empty ones. Raises `BadInput` as soon as a limit is passed."""
    kept: list[Row] = []
    width = characters = addresses = 0
    for line, raw in rows:
        addresses += (text := "".join(raw)).count("@")
        if addresses > MAX_ADDRESSES:
            raise BadInput(
                f"It holds over {MAX_ADDRESSES:,} addresses, "
                f"and a roster can list {MAX_ENTRANTS:,} people at most."
            )
        check_line_length(line, len(text))
        if has_address(" ".join(raw[MAX_COLUMNS:])):
            raise too_wide(line)
        cells = [_tidy(cell) if cell else "" for cell in raw[:MAX_COLUMNS]]
        # Normalising can make a text 18 times as long.
        check_line_length(line, length := sum(map(len, cells)))
        characters += max(length, len(text)) + len(cells)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            kept.append(Row(line, cells))
        width = max(width, len(cells))
        _check_size(len(kept), width, characters)
    return kept


def check_line_length(line: int, characters: int) -> None:
    if characters > MAX_LINE:
        raise BadInput(f"Line {line} is over {MAX_LINE:,} characters long.")


def too_wide(line: int) -> BadInput:
    return BadInput(f"Line {line} has an address beyond the {MAX_COLUMNS} columns that are read.")


def _check_size(rows: int, width: int, characters: int) -> None:
    if rows > MAX_ROWS:
        raise BadInput(f"A roster can have {MAX_ROWS:,} lines at most.")
    if rows * width > MAX_CELLS or characters > MAX_CHARACTERS:
        raise BadInput(
            f"A roster can have {MAX_CELLS:,} cells and {MAX_CHARACTERS:,} characters at most. "
            "Leave out the columns that are not names or addresses."
        )


def _tidy(cell: str) -> str:
    if not cell.isascii():
        # In pieces, because the time to normalise a run of accents grows with its square.
        starts = range(0, len(cell), _NORMALISED_AT_ONCE)
        pieces = (cell[start : start + _NORMALISED_AT_ONCE] for start in starts)
        cell = "".join(unicodedata.normalize("NFKC", piece) for piece in pieces)
    return " ".join(_INVISIBLE.sub("", cell).split())
