"""Opening a roster's file, and choosing the sheet of a workbook."""

from itertools import islice
from typing import NamedTuple

from accounts.names import name_key
from games.engine.refusals import BadInput
from games.engine.words.english import listed, quoted
from games.tournaments.roster.rows import SAVE_AS, Row, tidy_rows
from games.tournaments.roster.text import text_rows
from games.tournaments.roster.workbook import Sheet, Workbook

MAX_BYTES = 2 * 1024 * 1024
_ROWS_TO_JUDGE_BY, _MOST_LINES_NAMED = 50, 10
_ZIP = b"PK\x03\x04"


class Contents(NamedTuple):
    """A file's rows. `source` says which sheet they are from, and `notes` what may be amiss."""

    rows: list[Row]
    notes: list[str]
    source: list[str]


def read_rows(data: bytes, encoding: str = "", sheet: str = "") -> Contents:
    """Return the rows of a file that are not empty. Raises `BadInput`."""
    if book := _open_workbook(data):
        return _sheet_rows(book, _named_sheet(book, sheet) if sheet else _likeliest_sheet(book))
    if sheet:
        raise BadInput(f"This file is not a workbook, so it has no sheet {quoted(sheet)}.")
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise BadInput(f"This is an old, locked or formatted document. {SAVE_AS}")
    return Contents(*text_rows(data, encoding), source=[])


def sheet_names(data: bytes) -> list[str]:
    """Return the names of a file's sheets, if it has any. Raises `BadInput`."""
    return [sheet.name for sheet in book.sheets] if (book := _open_workbook(data)) else []


def name_lines(lines: list[int]) -> str:
    """Write "line 3", "lines 3 and 5", or the first few of many."""
    more = [f"{len(lines) - _MOST_LINES_NAMED} more"] if lines[_MOST_LINES_NAMED:] else []
    return f"line{'s' * (len(lines) > 1)} {listed([*lines[:_MOST_LINES_NAMED], *more])}"


def _open_workbook(data: bytes) -> Workbook | None:
    if len(data) > MAX_BYTES:
        raise BadInput(f"A roster can be {MAX_BYTES // 2**20} MB at most.")
    return Workbook(data) if data.startswith(_ZIP) else None


def _named_sheet(book: Workbook, name: str) -> Sheet:
    for sheet in book.sheets:
        if name_key(sheet.name) == name_key(name):
            return sheet
    there = listed(quoted(sheet.name) for sheet in book.sheets)
    raise BadInput(f"There is no sheet {quoted(name)}. The workbook has {there}.")


def _likeliest_sheet(book: Workbook) -> Sheet:
    """Return the first sheet that begins with a list of addresses. One alone may be a contact."""
    if not (visible := [sheet for sheet in book.sheets if not sheet.is_hidden]):
        raise BadInput("The workbook shows no sheet of cells.")
    with_one = []
    for sheet in visible if visible[1:] else ():
        top = ("".join(row.cells) for row in islice(book.rows(sheet), _ROWS_TO_JUDGE_BY))
        if (count := sum(text.count("@") for text in top)) > 1:
            return sheet
        with_one += [sheet] * count
    return (with_one or visible)[0]


def _sheet_rows(book: Workbook, sheet: Sheet) -> Contents:
    others = [quoted(one.name) + " (hidden)" * one.is_hidden for one in book.sheets if one != sheet]
    source = [f"The sheet {quoted(sheet.name)} was read."]
    source += [f"Sheets that were ignored: {listed(others)}."] if others else []
    try:
        rows = tidy_rows(book.rows(sheet))
    except BadInput as refusal:
        if not others:
            raise
        raise BadInput(f"{source[0]} {refusal.detail}") from refusal
    hidden = [row.line for row in rows if row.line in book.hidden_lines]
    notes = [f"The sheet hides or filters out {name_lines(hidden)}. Hidden lines are read too."]
    return Contents(rows, notes if hidden else [], source)
