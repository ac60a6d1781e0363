"""Reading a CSV file or a pasted list into rows."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from games.engine.refusals import BadInput
from games.engine.words.english import quoted
from games.tournaments.roster.rows import MAX_COLUMNS, SAVE_AS, Row, tidy_rows

MAX_LINES = 100_000
_SEPARATORS, _ROWS_TO_JUDGE_BY = (",", ";", "\t", "|"), 200
# A file that begins with a byte-order mark is read by it, whichever encoding was chosen.
_MARKED = ("utf-8-sig", "utf-16", "utf-32")
# Latin-1 takes the five bytes that Windows-1252 leaves undefined.
_WESTERN = ("cp1252", "iso8859-1")
_DETECTED = ("ascii", "utf-8", "utf-16-le", "utf-16-be", *_WESTERN)
# DOS programs end a file with this byte.
_END_OF_FILE = b"\x1a"
_NOT_TEXT = f"This file is neither text nor a workbook, or holds control characters. {SAVE_AS}"


def text_rows(data: bytes, encoding: str) -> tuple[list[Row], list[str]]:
    """Return a text file's rows, and a note if its encoding is a guess. Raises `BadInput`."""
    text, notes = _decode(data.removesuffix(_END_OF_FILE), encoding.strip())
    if "\x00" in text:
        raise BadInput(_NOT_TEXT)
    return tidy_rows(_rows(_lines(text))), notes


def _decode(data: bytes, chosen: str) -> tuple[str, list[str]]:
    import chardet

    try:
        # Left to choose among every encoding, a detector misreads a few accented names.
        encoding = chardet.detect(
            data,
            include_encodings=(*_MARKED, *([chosen] if chosen else _DETECTED)),
            no_match_encoding=chosen or "cp1252",
            empty_input_encoding="utf-8-sig",
            max_bytes=len(data) + 1,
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


def _lines(text: str) -> list[str]:
    lines = re.split(r"\r\r?\n|\r|\n", text.rstrip(" \r\n\t,;"), maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise BadInput(f"A roster can have {MAX_LINES:,} lines at most, counting the empty ones.")
    # A list that was copied from a chat may stand between Markdown's code fences.
    return ["" if re.fullmatch(r"```\w*\s*", line) else line for line in lines]


def _rows(lines: list[str]) -> Iterable[Row]:
    separators: Sequence[str] = _SEPARATORS
    if named := re.fullmatch(r'(?i)"?sep=(.)"?[,;]*', lines[0]):
        lines[0], separators = "", [named[1]]
    # Pasted from a mail, commas stand between people and within names, and not between columns.
    addressed = [line.rstrip(" ,;\t") for line in lines if "@" in line]
    is_list = 2 * sum(line.endswith(">") for line in addressed) > len(addressed)
    if is_list or any(line.count("@") > MAX_COLUMNS // 2 for line in addressed):
        return (Row(n, [line]) for n, line in enumerate(lines, start=1))
    return _split(lines, max(separators, key=lambda one: _separator_score(lines, one)))


def _split(lines: list[str], separator: str) -> Iterator[Row]:
    """Read lines as CSV with one separator. Raises `BadInput`."""
    ended = (f"{line}\n" for line in [*lines, ""])
    reader, first = csv.reader(ended, delimiter=separator, skipinitialspace=True), 1
    with suppress(csv.Error):
        for cells in reader:
            # Only an open quotation takes in the empty line that was added.
            if cells and reader.line_num > len(lines):
                break
            if any(cells):
                yield Row(first, cells)
            first = reader.line_num + 1
    if first <= len(lines):
        raise BadInput(f"Line {first} opens a quotation that never ends, or is far too long.")


def _separator_score(lines: list[str], separator: str) -> tuple[int, int]:
    """Score a separator: the right one leaves addresses alone, in rows of one width."""
    rows: list[list[str]] = []
    with suppress(BadInput):
        for row in islice(_split(lines, separator), _ROWS_TO_JUDGE_BY):
            rows.append(row.cells[:MAX_COLUMNS])
    alone = sum(any(re.fullmatch(r"\s*+[^\s,;|@]++@[^\s,;|]++\s*", c) for c in row) for row in rows)
    widths = [len(row) for row in rows if len(row) > 1]
    return alone, max(map(widths.count, set(widths)), default=0)
