"""Reading the text of an .xlsx workbook's cells, at a cost that is bounded whatever it holds.

Spreadsheet libraries load every style and string, or lay a whole sheet out in memory, before they
give the first cell. This reads only as far as it is asked to, and never opens the styles.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from games.engine.refusals import BadInput
from games.tournaments.roster.rows import (
    MAX_COLUMNS,
    SAVE_AS,
    Row,
    check_line_length,
    has_address,
    too_wide,
)

MAX_SHEETS, MAX_UNPACKED, MAX_TAGS = 100, 20 * 2**20, 750_000

_CHUNK, _LONGEST_TAG, _LONGEST_NAME = 2**14, 2**18, 100
_DAMAGED = f"This is no .xlsx workbook, or it is damaged. {SAVE_AS}"

# An element's name, with its attributes if it opens and None if it closes, and the text before it.
Tag = tuple[str, dict[str, str] | None, str]


class Sheet(NamedTuple):
    name: str
    is_hidden: bool
    part: str


class Workbook:
    """An open workbook. Opening it and reading it raise `BadInput`."""

    def __init__(self, data: bytes) -> None:
        self._unpacked = self._tags_read = 0
        with _refusing_damage():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            [book] = self._related("", "officeDocument").values()
            parts = self._related(book, "worksheet")
            self.sheets = [
                Sheet(one["name"][:_LONGEST_NAME], one.get("state", "visible") != "visible", part)
                for one in self._elements(book, "sheet")
                # A chart can be a sheet too, and is not among the parts.
                if (part := parts.get(one["id"]))
            ]
            shared = self._related(book, "sharedStrings").values()
        if len(self.sheets) > MAX_SHEETS:
            raise BadInput(f"A workbook can have {MAX_SHEETS} sheets at most.")
        self._strings: list[str] = []
        self._unread_strings = (text for part in shared for text in self._shared_strings(part))
        # The lines that a filter or the author has hidden, in the sheet that was read last.
        self.hidden_lines: set[int] = set()

    def rows(self, sheet: Sheet) -> Iterator[Row]:
        """Yield the rows of a sheet that hold a value. A date comes as the number that it is."""
        self.hidden_lines = set()
        line, column, length, kind, value = 0, -1, 0, "", _Text()
        cells: list[str] = []
        with _refusing_damage():
            for name, attributes, text in self._tags(sheet.part):
                if name == "c" and attributes is not None:
                    place, kind = attributes.get("r"), attributes.get("t", "")
                    column = _column_of(place.rstrip("0123456789")) if place else column + 1
                elif name == "c":
                    cell = self._cell(kind, value.take()) if value.pieces else ""
                    if cell and column < MAX_COLUMNS:
                        cells += [""] * (column + 1 - len(cells))
                        cells[column] = cell
                    elif has_address(cell):
                        raise too_wide(line)
                    check_line_length(line, length := length + len(cell))
                elif name != "row":
                    value.add(name, attributes, text)
                elif attributes is not None:
                    line, column = int(attributes.get("r", line + 1)), -1
                    if attributes.get("hidden") in ("1", "true"):
                        self.hidden_lines.add(line)
                elif cells:
                    yield Row(line, cells)
                    cells, length = [], 0

    def _cell(self, kind: str, value: str) -> str:
        if kind == "s":
            while len(self._strings) <= int(value):
                self._strings.append(next(self._unread_strings))
            return self._strings[int(value)]
        if kind == "b":
            return "TRUE" if value == "1" else "FALSE"
        # A formula's error, such as #N/A, is nobody's name.
        return "" if kind == "e" else value

    def _shared_strings(self, part: str) -> Iterator[str]:
        value = _Text()
        for name, attributes, text in self._tags(part):
            if name == "si" and attributes is None:
                yield value.take()
            else:
                value.add(name, attributes, text)

    def _related(self, part: str, kind: str) -> dict[str, str]:
        """Return the parts of one kind that a part refers to, by the ids that it gives them."""
        folder, name = posixpath.split(part)
        links = self._elements(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
        return {
            link["Id"]: posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/")
            for link in links
            if link["Type"].endswith(f"/{kind}")
        }

    def _elements(self, part: str, wanted: str) -> Iterator[dict[str, str]]:
        found = (given for name, given, _ in self._tags(part) if name == wanted and given)
        for given in islice(found, 5 * MAX_SHEETS):
            yield {key.rpartition(":")[2]: value for key, value in given.items()}

    def _tags(self, part: str) -> Iterator[Tag]:
        """Yield the tags of an XML part, unpacking no more of it than is needed."""
        tags: list[Tag] = []
        texts: list[str] = []

        def add(name: str, attributes: dict[str, str] | None = None) -> None:
            tags.append((name.rpartition(":")[2], attributes, "".join(texts)))
            texts.clear()

        parser = expat.ParserCreate(intern=None)
        parser.buffer_text, parser.CharacterDataHandler = True, texts.append
        parser.StartElementHandler = parser.EndElementHandler = add
        parser.StartDoctypeDeclHandler = _refuse_entities
        # The format allows no other method, and zipfile unpacks the others with no limit.
        if self._archive.getinfo(part).compress_type > zipfile.ZIP_DEFLATED:
            raise BadInput(_DAMAGED)
        with self._archive.open(part) as file:
            while chunk := file.read(_CHUNK):
                parser.Parse(chunk)
                if file.tell() - parser.CurrentByteIndex > _LONGEST_TAG:
                    raise BadInput(_DAMAGED)
                self._count(len(chunk), len(tags))
                yield from tags
                tags.clear()
        parser.Parse(b"", True)
        yield from tags

    def _count(self, unpacked: int, tags: int) -> None:
        self._unpacked += unpacked
        self._tags_read += tags
        if self._unpacked > MAX_UNPACKED or self._tags_read > MAX_TAGS:
            raise BadInput(
                f"The workbook is too large to read: it unpacks to over {MAX_UNPACKED // 2**20} MB "
                f"or {MAX_TAGS:,} XML tags. Empty cells count if they are formatted. "
                "Copy the names and addresses to a new workbook, or save the sheet as CSV."
            )


class _Text:
    """The text of a cell or a shared string, which comes in pieces if its styles differ."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self._is_phonetic = False

    def add(self, name: str, attributes: dict[str, str] | None, text: str) -> None:
        if name == "rPh":
            self._is_phonetic = attributes is not None
        elif text and attributes is None and name in ("t", "v") and not self._is_phonetic:
            self.pieces.append(text)

    def take(self) -> str:
        text, self.pieces = "".join(self.pieces), []
        # Excel writes control characters so, such as _x000D_ in a line break.
        return re.sub("_x00[01][0-9A-F]_", " ", text) if "_x00" in text else text


@cache
def _column_of(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError(letters)
    return sum((ord(letter) - ord("@")) * 26**n for n, letter in enumerate(letters[::-1])) - 1


def _refuse_entities(*declaration: object) -> NoReturn:
    raise BadInput(_DAMAGED)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    # A damaged archive, or XML of the wrong shape, can raise nearly anything.
    except BadInput:
        raise
    except Exception as error:
        raise BadInput(_DAMAGED) from error
