"""Reading names and addresses from a roster's rows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from accounts.addresses import read_address
from games.engine.refusals import BadInput
from games.engine.words.english import quoted
from games.tournaments.drawing.seatings import MAX_ENTRANTS
from games.tournaments.roster.columns import Columns, find_columns, is_bare_address
from games.tournaments.roster.files import name_lines, read_rows
from games.tournaments.roster.names import holds_address, read_entrant_name
from games.tournaments.roster.rows import Row, has_address

_BREAKS = r'\s,;|<>()\[\]"'
# A whole word with an @ in it.
_ADDRESS = re.compile(rf"(?<![^{_BREAKS}])[^{_BREAKS}@]*+@[^{_BREAKS}]*+")
_NO_NAME = ("-", "\u2013", "\u2014", "?", "n/a", "#n/a")
_AROUND_A_NAME = ' ,;|:<>()[]"\u201c\u201d-\u2013\u2014\u2022*'


class RosterEntry(NamedTuple):
    line: int
    name: str
    email: str


class SkippedLine(NamedTuple):
    line: int
    why: str


@dataclass
class Roster:
    """A roster as it was read.

    `layout` says which sheet and columns were used and ignored, and `notes` what may be amiss.
    `columns` labels each column that could be chosen instead, by its number.
    """

    layout: list[str]
    columns: dict[int, str]
    entries: list[RosterEntry] = field(default_factory=list)
    repeated: list[SkippedLine] = field(default_factory=list)
    unreadable: list[SkippedLine] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_roster(
    data: bytes,
    encoding: str = "",
    *,
    sheet: str = "",
    addresses: str = "",
    names: Sequence[str] = (),
) -> Roster:
    """Read a file's bytes. Raises `BadInput` if the file as a whole cannot be a roster.

    The sheet, and the columns of addresses and names, are found out unless they are given.
    """
    rows, notes, source = read_rows(data, encoding, sheet)
    if not any(has_address(cell) for row in rows for cell in row.cells):
        why = "There is no mail address in it. A roster needs one for each entrant."
        raise BadInput(" ".join([*source, why]))
    columns = find_columns(rows, addresses, names)
    roster = Roster([*source, *columns.describe()], columns.labels, notes=notes)
    for number, row in enumerate(rows[: columns.header], start=1):
        if has_address(text := " ".join(row.cells)):
            fate = "is above the header and was skipped"
            if number == columns.header:
                fate = "was read as the header"
            roster.notes.append(f"Line {row.line}, {quoted(text)}, {fate}.")
    header = rows[columns.header - 1].cells if columns.header else None
    seen: dict[str, int] = {}
    for row in rows[columns.header :]:
        text = " ".join(row.cells)
        if not (header or seen or roster.unreadable or re.search(r"@|\w\.\w", text)):
            fate = "has no address, and was read as a title or a header"
            roster.notes.append(f"Line {row.line}, {quoted(text)}, {fate}.")
        # Two exports may have been pasted together.
        elif row.cells != header:
            _read_row(row, columns, roster, seen)
    roster.notes += _doubts(rows, columns, roster)
    if len(roster.entries) > MAX_ENTRANTS:
        raise BadInput(
            f"It lists {len(roster.entries):,} people, and the most is {MAX_ENTRANTS:,}."
        )
    return roster


def _doubts(rows: list[Row], columns: Columns, roster: Roster) -> Iterator[str]:
    """Name the lines that gave an entrant, but may not have been read as they were meant."""
    taken = Counter(entry.line for entry in roster.entries)
    taken.update(skipped.line for skipped in roster.repeated)
    read = [row for row in rows if taken[row.line]]
    spare = [r.line for r in read if taken[r.line] == 1 and sum(map(has_address, r.cells)) > 1]
    if spare and not columns.header:
        yield f"Only one of the addresses was taken from {name_lines(spare)}."
    # A comma in a name that is not in quotation marks moves the cells after it along.
    width = len(rows[columns.header - 1].cells) if columns.header else None
    shifted = [
        row.line
        for row in read
        if (any(row.cells[width:]) if width else columns.names and not _is_laid_out(row, columns))
    ]
    if shifted and len(shifted) < len(read):
        yield f"Check the names on {name_lines(shifted)}, where the cells are laid out differently."
    if nameless := sorted({entry.line for entry in roster.entries if not entry.name}):
        who = (
            "Nobody has a name"
            if len(nameless) == len(taken) and not any(e.name for e in roster.entries)
            else f"There is no name on {name_lines(nameless)}"
        )
        yield f"{who}. An entrant with no name is called by their account's name, or by a number."


def _is_laid_out(row: Row, columns: Columns) -> bool:
    """Say whether a row's cells are where the columns say. With no header, they need not be."""
    cells = dict(enumerate(row.cells))
    has_stray = any(has_address(cells.get(n, "")) for n in columns.names)
    is_in_place = is_bare_address(cells.get(columns.address, "")) and not has_stray
    return columns.is_table and (bool(columns.header) or is_in_place)


def _read_row(row: Row, columns: Columns, roster: Roster, seen: dict[str, int]) -> None:
    try:
        entries = list(_entries(row, columns))
    except BadInput as refusal:
        roster.unreadable.append(SkippedLine(row.line, refusal.detail))
        return
    for entry in entries:
        if entry.email in seen:
            roster.repeated.append(
                SkippedLine(row.line, f"{entry.email} is on line {seen[entry.email]} too.")
            )
        else:
            seen[entry.email] = row.line
            roster.entries.append(entry)


def _entries(row: Row, columns: Columns) -> Iterator[RosterEntry]:
    cells = dict(enumerate(row.cells))
    name = " ".join(filter(None, (cells.get(n, "") for n in columns.names)))
    text = cells.get(columns.address, "")
    if not _is_laid_out(row, columns):
        name, text = "", " ".join(row.cells)
    found = [word for word in _ADDRESS.finditer(text) if has_address(word[0])]
    if not found:
        raise BadInput(f"{quoted(text or name or ' '.join(row.cells))} has no mail address.")
    if name and (found[1:] or (found[0][0] != text.strip("<>") and "<" not in text)):
        raise BadInput(f"{quoted(text)} is not one mail address.")
    if name.lower() != text.lower() and holds_address(name):
        raise BadInput(f"The name {quoted(name)} holds another address.")
    # Names are public, so an address is never one.
    name, start = "" if name.lower() in (text.lower(), *_NO_NAME) else name, 0
    for word in found:
        before, after = text[start : word.start()], "" if found[1:] else text[word.end() :]
        if found[1:] and re.search(r'^[>,; ]*+[^",; ]+ [^",;]+[,;] *\w+ \w', before):
            raise BadInput(f"Someone in {quoted(_unwrapped(before))} has no mail address.")
        label = name or _unwrapped(before) or _unwrapped(after)
        yield RosterEntry(row.line, read_entrant_name(label), read_address(word[0].strip("'.")))
        start = word.end()


def _unwrapped(label: str) -> str:
    """Strip a name of list numbers, "To:" and the punctuation around it."""
    bare = re.sub(r"(?i)^(\d+[.)]|to:|b?cc:) ", "", label).strip(_AROUND_A_NAME)
    return bare + ")" * (bare.count("(") > bare.count(")"))
