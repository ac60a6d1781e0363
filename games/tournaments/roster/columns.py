"""Finding a roster's header, and its columns of names and addresses."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.refusals import BadInput
from games.engine.words.english import listed, quoted
from games.tournaments.roster.headings import (
    ADDRESS,
    FIRST,
    LAST,
    NAME,
    OTHER,
    PERSON,
    heading_score,
    is_missing_address,
    plain,
)
from games.tournaments.roster.name_columns import Column, find_names
from games.tournaments.roster.rows import Row, column_letters, has_address

NO_NAMES = "none"
_MOST_ROWS_ABOVE = 20


@dataclass(frozen=True)
class Columns:
    """A roster's layout. `header` counts the rows down to the header, and is 0 if there is none.

    A table has an address alone in a cell. In a typed list, a name may share the cell.
    """

    header: int
    address: int
    names: tuple[int, ...]
    is_table: bool
    why_names: str
    # Each column that has a heading or a value, as in `B ("Club")`.
    labels: dict[int, str]

    def describe(self) -> list[str]:
        """Say which columns were used, and which were ignored."""
        if not self.is_table:
            return ["It was read as a list, with each name beside its address."]
        used = listed(self.labels[n] for n in self.names)
        why = f", {self.why_names}" if self.why_names else ""
        ignored = [text for n, text in self.labels.items() if n not in (self.address, *self.names)]
        return [
            f"Addresses were taken from column {self.labels[self.address]}.",
            f"Names were taken from column{'s' * (len(self.names) > 1)} {used}{why}."
            if self.names
            else "No column was taken for names.",
            *([f"Columns that were ignored: {listed(ignored)}."] if ignored else []),
        ]


def find_columns(rows: Sequence[Row], addresses: str = "", names: Sequence[str] = ()) -> Columns:
    """Work out the layout of rows that hold an address somewhere. Raises `BadInput`.

    `addresses` and `names` are the user's own choice of columns, each by its letter or heading.
    """
    width = max(len(row.cells) for row in rows)
    grid = [row.cells + [""] * (width - len(row.cells)) for row in rows]
    addressed = [n for n, cells in enumerate(grid) if any(map(has_address, cells))]
    first = next((n for n in addressed if any(map(_is_address, grid[n]))), addressed[0])
    header = _header_of(grid[: min(addressed[-1], _MOST_ROWS_ABOVE)], first)
    above = grid[(header or first) - 1] if header or first else []
    headings = above if header or _may_be_headings(above, grid[first]) else [""] * width
    columns = list(zip(*grid[header or first :], strict=True))
    labels = {
        n: f"{column_letters(n)} ({quoted(text)})"
        for n, column in enumerate(columns)
        if (text := headings[n] or next(filter(None, column), ""))
    }

    address = _chosen(addresses, headings, labels) if addresses else _addresses(headings, columns)
    cells = [cell for cell in columns[address] if has_address(cell)]
    is_table = 2 * sum(map(is_bare_address, cells)) > len(cells)
    if names:
        wanted = (_chosen(one, headings, labels) for one in names if plain(one) != NO_NAMES)
        if address in (found := tuple(dict.fromkeys(wanted))):
            raise BadInput(f"Column {labels[address]} cannot hold both the names and addresses.")
        why = ""
    elif header or is_table:
        found, why = find_names(headings, columns, address)
    else:
        found, why = (), ""
    # Several addresses to a line, with no heading to tell them apart, are a list of people.
    has_others = any(any(map(has_address, c)) for n, c in enumerate(columns) if n != address)
    is_table = bool(header or addresses or names or found or (is_table and not has_others))
    return Columns(header, address, found, is_table, why, labels)


def is_bare_address(cell: str) -> bool:
    return has_address(cell) and not re.search(r"[\s,;|]", cell) and "<" not in cell[1:]


def _may_be_headings(above: Sequence[str], below: Sequence[str]) -> bool:
    """Say whether a row could be a header in a language that we do not know."""
    over_addresses = (one for one, cell in zip(above, below, strict=False) if has_address(cell))
    heading = next(over_addresses, "")
    return (
        any(map(str.isalpha, heading))
        and not is_missing_address(heading)
        and sum(map(bool, above)) > 1
    )


def _chosen(choice: str, headings: Sequence[str], labels: dict[int, str]) -> int:
    by_letter = (n for n in labels if column_letters(n) == choice.strip().upper())
    by_heading = (n for n in labels if headings[n] and plain(headings[n][:200]) == plain(choice))
    if not (found := [*by_letter, *by_heading]):
        raise BadInput(f"There is no column {quoted(choice)}. There are {listed(labels.values())}.")
    return found[0]


def _addresses(headings: Sequence[str], columns: Sequence[Column]) -> int:
    """Return the column of the entrants' own addresses, even if another has more."""
    counts = [sum(map(has_address, column)) for column in columns]
    scores = [heading_score(heading, ADDRESS) for heading in headings]
    own = [n for n, count in enumerate(counts) if count and not heading_score(headings[n], OTHER)]
    # Beside "Parent email", an empty "Email" is a gap to report, and not one to fill.
    own = own or [n for n, score in enumerate(scores) if score == 2 and not any(columns[n])]
    among = own or [n for n, count in enumerate(counts) if count]
    most = max(counts[n] for n in among)
    full = [n for n in among if scores[n] == 2 or 2 * counts[n] >= most]
    best = max(full, key=lambda n: (scores[n], counts[n]))
    if scores[best] and sum(headings[n] == headings[best] for n in among) > 1:
        raise BadInput(f"Two columns are headed {quoted(headings[best])}. Make them one list.")
    return best


def _is_address(cell: str) -> bool:
    """Say whether a cell is an address, as against a sentence that mentions one."""
    return "@" in cell and bool(re.search(r"\w@[\w.-]+[>)]?$|^[^\s@]+@", cell))


def _header_of(grid: Sequence[Sequence[str]], first_address: int) -> int:
    """Return the number of the row most like a header, or 0. Below an address it must be exact."""

    def score(number: int) -> int:
        if any(map(_is_address, cells := grid[number])):
            return 0
        address = max(heading_score(cell, ADDRESS) for cell in cells)
        others = [cell for cell in cells if not heading_score(cell, ADDRESS)] or [""]
        name = max(heading_score(c, kind) for c in others for kind in (FIRST, LAST, NAME, PERSON))
        is_believed = number < first_address or (
            address == name == 2 and number <= first_address + 3
        )
        return address + name if is_believed else 0

    best = max(range(len(grid)), key=score, default=None)
    return 0 if best is None or not score(best) else best + 1
