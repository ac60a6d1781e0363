"""Finding a roster's header, and its columns of names and addresses."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.engine.refusals import BadInput
from games.engine.words.english import quoted
from games.tournaments.roster.files import Row

_MOST_ROWS_ABOVE = 20
# Each kind of heading, as whole words with no accents.
_ADDRESS = r"(e ?)?mail(s|adress?e?|address)?|courriel|correo|e ?post|sahkoposti|почта|address"
_FIRST = r"(first|given|fore|f) ?names?|first|vorname|prenom|voornaam|fornamn|fornavn|imie"
_LAST = (
    r"(last|sur|family|l) ?names?|last|nachname|familienname|nom de famille|apellidos?|cognome"
    r"|sobrenome|achternaam|efternamn|etternavn|nazwisko|фамилия"
)
_NAME = r"(full)?names?|nom|nombre|nome|naam|namn|navn|имя"
_PERSON = r"(player|entrant|participant|attendee|student|member|spieler|teilnehmer)s?"
# Words that leave a heading as plain as it was. Any other may make it someone else's.
_PADDING = (
    rf"what|is|s|your|please|enter|the|of|full|real|contact|id|and|complet|completo|vollstandiger"
    rf"|electronico|adresse|address|ihre?|deine?|votre|{_PERSON}"
)

Column = Sequence[str]


@dataclass(frozen=True)
class Columns:
    """A roster's layout. `header` counts the rows down to the header, and is 0 if there is none."""

    header: int
    address: int
    names: tuple[int, ...]
    notes: list[str]


def has_address(text: str) -> bool:
    return bool(re.search(r"[^\s@,;]@", text))


def find_columns(rows: Sequence[Row]) -> Columns:
    """Work out the layout of rows that hold an address somewhere. Raises `BadInput`."""
    width = max(len(row.cells) for row in rows)
    grid = [row.cells + [""] * (width - len(row.cells)) for row in rows]
    addressed = [n for n, cells in enumerate(grid) if any(map(has_address, cells))]
    first = next((n for n in addressed if any(map(_is_address, grid[n]))), addressed[0])
    header = _header_of(grid[: min(addressed[-1], _MOST_ROWS_ABOVE)], first)
    headings = grid[header - 1] if header else [""] * width
    columns = list(zip(*grid[header or first :], strict=True))

    counts = [sum(map(has_address, column)) for column in columns]
    full = [n for n in range(width) if 2 * counts[n] >= max(counts)]
    address = max(full, key=lambda n: (_heading_score(headings[n], _ADDRESS), counts[n]))
    if header and sum(counts[n] > 0 and headings[n] == headings[address] for n in range(width)) > 1:
        raise BadInput(f"Two columns are headed {quoted(headings[address])}. Make them one list.")
    words = {n: column for n, column in enumerate(columns) if n != address and _is_words(column)}
    names = _names_by_heading(headings, words) or _names_by_content(words)
    notes = []
    if header and full[1:]:
        notes.append(f"Addresses were taken from the column {quoted(headings[address])}.")
    return Columns(header, address, names, notes)


def _is_address(cell: str) -> bool:
    """Say whether a cell is an address, as against a sentence that mentions one."""
    return bool(re.search(r"\w@[\w.-]+[>)]?$|^[^\s@]+@", cell))


def _header_of(grid: Sequence[Sequence[str]], first_address: int) -> int:
    """Return the number of the row most like a header, or 0. Below an address it must be exact."""

    def score(number: int) -> int:
        cells = grid[number]
        address = max(_heading_score(cell, _ADDRESS) for cell in cells)
        others = [cell for cell in cells if not _heading_score(cell, _ADDRESS)] or [""]
        name = max(
            _heading_score(c, kind) for c in others for kind in (_FIRST, _LAST, _NAME, _PERSON)
        )
        is_believed = number < first_address or (
            address == name == 2 and number <= first_address + 3
        )
        return address + name if is_believed and not any(map(_is_address, cells)) else 0

    best = max(range(len(grid)), key=score, default=None)
    return 0 if best is None or not score(best) else best + 1


def _heading_score(heading: str, kind: str) -> int:
    """Return 2 if a heading is of this kind, 1 if it has the word among others, and else 0."""
    # "ann.mail.com" is a mistyped address.
    if re.search(r"\w\.\w+\.\w+$", heading):
        return 0
    words = _plain(re.sub(r"\(.*", "", heading[:200]))
    if not re.search(rf"\b({kind})\b", words):
        return 0
    return 1 if re.sub(rf"\b({kind}|{_PADDING})\b", "", words).strip() else 2


def _plain(text: str) -> str:
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))
    return " ".join(re.sub(r"[\W_]", " ", letters).split())


def _is_words(column: Column) -> bool:
    """Say whether a column could hold names, as against numbers, dates, handles or answers."""
    filled = [cell for cell in column if cell]
    unlike = sum("@" in c or 2 * sum(map(str.isdigit, c)) > len(c) for c in filled)
    answers = {"yes", "no", "y", "n", "x", "true", "false", "paid", "mr", "mrs", "ms", "dr"}
    return 2 * unlike < len(filled) and not {cell.lower().strip(".") for cell in filled} <= answers


def _names_by_heading(headings: Sequence[str], columns: Mapping[int, Column]) -> tuple[int, ...]:
    def headed(kind: str, least: int) -> list[int]:
        found = [n for n in columns if _heading_score(headings[n], kind) >= least]
        return sorted(found, key=lambda n: -sum(map(bool, columns[n])))[:1]

    both = [
        n
        for n in columns
        if _heading_score(headings[n], _FIRST) and _heading_score(headings[n], _LAST)
    ]
    first, last, whole = (headed(kind, 2) for kind in (_FIRST, _LAST, _NAME))
    if first and last:
        return (*first, *last)
    if (part := first or last) and whole:
        # Beside "Vorname", "Name" is the last name, unless it holds the first as well.
        pairs = zip(columns[part[0]], columns[whole[0]], strict=True)
        return tuple(whole if all(one in other for one, other in pairs) else first + whole + last)
    loosely = both or [*headed(_FIRST, 1), *headed(_LAST, 1)] or headed(_NAME, 1)
    return tuple(whole or headed(_PERSON, 2) or loosely[: 1 if both else 2])


def _names_by_content(columns: Mapping[int, Column]) -> tuple[int, ...]:
    """Pick the first column of words, and the next too if they look like first and last names."""
    if (first := min(columns, default=None)) is None:
        return ()
    is_single = 2 * sum(" " in cell for cell in columns[first]) < len(columns[first])
    return (first, first + 1) if is_single and first + 1 in columns else (first,)
