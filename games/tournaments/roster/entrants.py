"""Reading names and addresses from a roster's rows."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from accounts.addresses import read_address
from games.engine.refusals import BadInput
from games.engine.words.english import listed, quoted
from games.tournaments.drawing.seatings import MAX_ENTRANTS
from games.tournaments.roster.columns import Columns, find_columns, has_address
from games.tournaments.roster.files import Row, read_rows

MAX_NAME = 100
_WORD = re.compile(r'[^\s,;|<>()\[\]"]+')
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
    """A roster as it was read. `notes` say what was skipped or guessed."""

    entries: list[RosterEntry] = field(default_factory=list)
    repeated: list[SkippedLine] = field(default_factory=list)
    unreadable: list[SkippedLine] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_roster(data: bytes, encoding: str = "") -> Roster:
    """Read a file's bytes. Raises `BadInput` if the file as a whole cannot be a roster."""
    rows, notes = read_rows(data, encoding)
    if not any(has_address(cell) for row in rows for cell in row.cells):
        raise BadInput("There is no mail address in it. A roster needs one for each entrant.")
    columns = find_columns(rows)
    roster = Roster(notes=[*notes, *columns.notes])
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
            roster.notes.append(f"Line {row.line}, {quoted(text)}, was read as a title.")
        # Two exports may have been pasted together.
        elif row.cells != header:
            _read_row(row, columns, roster, seen)
    if not columns.notes and (lines := _lines_with_unused_addresses(rows, roster)):
        where = f"line{'s' * (len(lines) > 1)} {listed(map(str, lines))}"
        roster.notes.append(f"Only one of the addresses was taken from {where}.")
    if len(roster.entries) > MAX_ENTRANTS:
        raise BadInput(
            f"It lists {len(roster.entries):,} people, and the most is {MAX_ENTRANTS:,}."
        )
    return roster


def _lines_with_unused_addresses(rows: list[Row], roster: Roster) -> list[int]:
    """Return the lines that gave one entrant, but have an address in another cell too."""
    taken = Counter(entry.line for entry in roster.entries)
    taken.update(skipped.line for skipped in roster.repeated)
    return [r.line for r in rows if taken[r.line] == 1 and sum(map(has_address, r.cells)) > 1]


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
    # In a typed list, lines need not be laid out alike.
    is_laid_out = name and has_address(text) and not has_address(name)
    if not (columns.header or is_laid_out):
        name, text = "", " ".join(row.cells)
    found = [word for word in _WORD.finditer(text) if has_address(word[0])]
    if not found:
        raise BadInput(f"{quoted(text or name or ' '.join(row.cells))} has no mail address.")
    if name and (found[1:] or (found[0][0] != text.strip("<>") and "<" not in text)):
        raise BadInput(f"{quoted(text)} is not one mail address.")
    if name.lower() != text.lower() and re.search(r"\w@\w+\.\w", name):
        raise BadInput(f"The name {quoted(name)} holds another address.")
    # Names are public, so an address is never one.
    name, start = "" if name.lower() == text.lower() else name, 0
    for word in found:
        before, after = text[start : word.start()], "" if found[1:] else text[word.end() :]
        if found[1:] and re.search(r'^[>,; ]*[^",; ]+ [^",;]+[,;] *\w+ \w', before):
            raise BadInput(f"Someone in {quoted(_unwrapped(before))} has no mail address.")
        label = name or _unwrapped(before) or _unwrapped(after)
        yield RosterEntry(row.line, _name(label), read_address(word[0].strip("'.")))
        start = word.end()


def _unwrapped(label: str) -> str:
    """Strip a name of list numbers, "To:" and the punctuation around it."""
    bare = re.sub(r"(?i)^(\d+[.)]|to:|b?cc:) ", "", label).strip(_AROUND_A_NAME)
    return bare + ")" * (bare.count("(") > bare.count(")"))


def _name(name: str) -> str:
    if len(name) > MAX_NAME:
        raise BadInput(f"The name {quoted(name)} is over {MAX_NAME} characters long.")
    return "".join(letter for letter in name if letter.isprintable())
