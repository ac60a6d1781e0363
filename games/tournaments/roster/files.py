"""Reading a workbook or a text file into numbered rows of cells."""

import contextlib
import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

from games.engine.refusals import BadInput
from games.engine.words.english import quoted

MAX_BYTES, MAX_ROWS, MAX_COLUMNS = 2 * 1024 * 1024, 5000, 200
_MAX_UNPACKED = 20 * MAX_BYTES
_SEPARATORS = (",", ";", "\t", "|")
# A file that begins with a byte-order mark is read by it, whichever encoding was chosen.
_MARKED = ("utf-8-sig", "utf-16", "utf-32")
# Latin-1 takes the five bytes that Windows-1252 leaves undefined.
_WESTERN = ("cp1252", "iso8859-1")
_DETECTED = ("ascii", "utf-8", "utf-16-le", "utf-16-be", *_WESTERN)
# DOS programs end a file with this byte.
_END_OF_FILE = b"\x1a"
_INVISIBLE = dict.fromkeys(map(ord, "\x1a\u00ad\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"))
_SAVE_AS = "Save it as .xlsx or CSV, or paste the names and addresses."
_NOT_TEXT = f"This file is neither text nor a workbook. {_SAVE_AS}"


class Row(NamedTuple):
    line: int
    cells: list[str]


class _Reading(NamedTuple):
    """A text split at one separator. `unclosed` is the line of a quotation that never ends."""

    rows: list[Row]
    unclosed: int | None


def read_rows(data: bytes, encoding: str = "") -> tuple[list[Row], list[str]]:
    """Return the rows that are not empty, and notes on what was guessed. Raises `BadInput`."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"A roster can be {MAX_BYTES // 2**20} MB at most.")
    if data.startswith(b"PK\x03\x04"):
        return _workbook_rows(data)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise BadInput(f"This is an old, locked or formatted document. {_SAVE_AS}")
    text, notes = _decode(data.removesuffix(_END_OF_FILE), encoding.strip())
    return _text_rows(text), notes


def _decode(data: bytes, chosen: str) -> tuple[str, list[str]]:
    """Return a file's text, with a note if its encoding is a guess. Raises `BadInput`."""
    import chardet

    try:
        # Left to choose among every encoding, a detector misreads a few accented names.
        encoding = chardet.detect(
            data,
            include_encodings=(*_MARKED, *([chosen] if chosen else _DETECTED)),
            no_match_encoding=chosen or "cp1252",
            empty_input_encoding="utf-8-sig",
            max_bytes=MAX_BYTES,
            compat_names=False,
        )["encoding"]
        if encoding is None:
            raise BadInput(_NOT_TEXT)
        text = data.decode(encoding)
    except ValueError as error:
        named = f"the encoding {quoted(chosen)}" if chosen else "its own encoding"
        raise BadInput(f"The file cannot be read in {named}.") from error
    note = "It was read as Western European text. If names look wrong, choose its encoding."
    return text, [note] if encoding in _WESTERN and not chosen else []


def _text_rows(text: str) -> list[Row]:
    if "\x00" in text:
        raise BadInput(_NOT_TEXT)
    lines = re.split(r"\r\r?\n|\r|\n", text.rstrip())
    _check_length(len(lines))
    # A list that was copied from a chat may stand between Markdown's code fences.
    lines = ["" if re.fullmatch(r"```\w*\s*", line) else line for line in lines]
    separators: Iterable[str] = _SEPARATORS
    if named := re.fullmatch(r'(?i)"?sep=(.)"?[,;]*', lines[0]):
        lines[0], separators = "", [named[1]]
    # Pasted from a mail, commas stand between people and within names, and not between columns.
    addressed = [line.rstrip(" ,;\t") for line in lines if "@" in line]
    if 2 * sum(line.endswith(">") for line in addressed) > len(addressed):
        return _non_empty(Row(n, [line]) for n, line in enumerate(lines, start=1))
    readings = [_split(lines, separator) for separator in separators]
    rows, unclosed = max(readings, key=lambda reading: _separator_score(reading.rows))
    if unclosed:
        raise BadInput(f"Line {unclosed} opens a quotation that never ends, or is far too long.")
    return rows


def _split(lines: list[str], separator: str) -> _Reading:
    """Read lines as CSV with one separator."""
    ended = (f"{line}\n" for line in [*lines, ""])
    reader, rows, first = csv.reader(ended, delimiter=separator, skipinitialspace=True), [], 1
    with contextlib.suppress(csv.Error):
        for cells in reader:
            rows.append(Row(first, cells))
            first = reader.line_num + 1
        first = rows[-1].line
    return _Reading(_non_empty(rows), first if first <= len(lines) else None)


def _separator_score(rows: list[Row]) -> tuple[int, int]:
    """Score a reading: the right separator leaves addresses alone, in rows of one width."""
    alone = sum(any(re.fullmatch(r"[^\s,;|]+@[^\s,;|]+", c) for c in row.cells) for row in rows)
    widths = [len(row.cells) for row in rows if len(row.cells) > 1]
    return alone, max(map(widths.count, set(widths)), default=0)


def _workbook_rows(data: bytes) -> tuple[list[Row], list[str]]:
    from openpyxl import load_workbook

    try:
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).filelist)
            > _MAX_UNPACKED
        ):
            raise BadInput(f"The workbook unpacks to over {_MAX_UNPACKED // 2**20} MB. {_SAVE_AS}")
        # It warns of styles and other parts that we do not read.
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {
                s.title: _sheet_rows(s) for s in book.worksheets if s.sheet_state == "visible"
            }
    except BadInput:
        raise
    # A damaged workbook can raise nearly anything.
    except Exception as error:
        raise BadInput(f"This is no .xlsx workbook, or it is damaged. {_SAVE_AS}") from error
    listing = [name for name, rows in sheets.items() if any("@" in str(r.cells) for r in rows)]
    notes = [f"Only the sheet {quoted(listing[0])} was read."] if listing[1:] else []
    return (sheets[listing[0]] if listing else []), notes


def _sheet_rows(sheet: Any) -> list[Row]:
    # Some programs state a wrong size, and formatting can leave any number of empty rows.
    sheet.reset_dimensions()
    values = islice(sheet.iter_rows(values_only=True), 4 * MAX_ROWS)
    rows = _non_empty(
        Row(line, ["" if cell is None else str(cell) for cell in cells[:MAX_COLUMNS]])
        for line, cells in enumerate(values, start=1)
    )
    _check_length(len(rows))
    return rows


def _check_length(rows: int) -> None:
    if rows > MAX_ROWS:
        raise BadInput(f"A roster can have {MAX_ROWS:,} lines at most.")


def _non_empty(rows: Iterable[Row]) -> list[Row]:
    tidied = (Row(line, [_tidy(cell) for cell in cells[:MAX_COLUMNS]]) for line, cells in rows)
    return [row for row in tidied if any(row.cells)]


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).translate(_INVISIBLE).split())
