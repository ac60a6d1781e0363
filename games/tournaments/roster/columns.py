"""Finding a roster's header, and its columns of names and addresses."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.tournaments.roster.files import Row

_MAIL = r"mail|courriel|correo|e ?post|sahkoposti|почта"
_ADDRESS = rf"{_MAIL}|address|adresse|contact"
_FIRST = r"first ?name|^first$|given|fore ?name|fname|vorname|prenom|voornaam|fornamn|fornavn|imie"
_LAST = (
    r"last ?name|^last$|surname|family|lname|nachname|familienname|famille|apellido|cognome"
    r"|sobrenome|achternaam|efternamn|etternavn|nazwisko|фамилия"
)
_NAME = r"name|\b(nom|nombre|nome|naam|namn|navn|имя)\b|player|entrant|participant|member|spieler"
# Columns that hold someone else's name or address, or something else about them.
_ASIDE = (
    r"\b(team|club|parent|guardian|emergency|nick|user|middle|id|number|no)\b|username|nickname"
)


@dataclass(frozen=True)
class Columns:
    """`header` counts the rows up to and including the header, and is 0 if there is none."""

    header: int
    address: int
    names: tuple[int, ...]


def find_columns(rows: Sequence[Row]) -> Columns:
    """The rows must hold an address somewhere."""
    width = max(len(row.cells) for row in rows)
    grid = [row.cells + [""] * (width - len(row.cells)) for row in rows]
    addressed = [n for n, cells in enumerate(grid) if any("@" in cell for cell in cells)]
    first = next((n for n in addressed if _is_data(grid[n])), addressed[0])
    scores = [_header_score(cells) for cells in grid[:first]]
    header = max(range(first), key=lambda n: (scores[n], n)) + 1 if any(scores) else 0
    labels = [_plain(cell) for cell in grid[header - 1]] if header else [""] * width
    columns = list(zip(*grid[header or first :], strict=True))

    def as_addresses(n: int) -> tuple[bool, bool, int, bool]:
        count = sum("@" in cell for cell in columns[n])
        is_aside = bool(re.search(_ASIDE, labels[n]))
        return 2 * count > len(columns[n]), count > 0 and not is_aside, count, "mail" in labels[n]

    address = max(range(width), key=as_addresses)
    others = {n: column for n, column in enumerate(columns) if n != address and _is_words(column)}
    return Columns(header, address, _by_label(labels, others) or _by_look(others))


def is_header(cells: Sequence[str]) -> bool:
    return _header_score(cells) > 1 and not any("@" in cell for cell in cells)


def _is_data(cells: Sequence[str]) -> bool:
    """A title may give an address too, but within a sentence."""
    return (
        any(re.search(r"\w@[\w.-]+[>)]?$|^\S+@", cell) for cell in cells)
        and _header_score(cells) < 2
    )


def _header_score(cells: Sequence[str]) -> int:
    kinds = (_ADDRESS, f"{_FIRST}|{_LAST}|{_NAME}")
    # A form's question may give an example address, but a bare address is no label.
    labels = [_plain(cell) for cell in cells if not re.search(r"@[\w.-]+>?$", cell)]
    return sum(any(re.search(kind, label) for label in labels) for kind in kinds)


def _plain(label: str) -> str:
    letters = unicodedata.normalize("NFD", label[:200].casefold())
    return " ".join(re.sub(r"[\W_]", " ", re.sub("[\u0300-\u036f]", "", letters)).split())


def _is_words(column: Sequence[str]) -> bool:
    """Not numbers, dates or addresses."""
    filled = [cell for cell in column if cell]
    unlike = sum("@" in c or 2 * sum(map(str.isdigit, c)) > len(c) for c in filled)
    return 2 * unlike < len(filled)


def _by_label(labels: Sequence[str], columns: Mapping[int, Sequence[str]]) -> tuple[int, ...]:
    def labelled(kind: str, *, unless: str) -> list[int]:
        found = [
            n for n in columns if re.search(kind, labels[n]) and not re.search(unless, labels[n])
        ]
        return sorted(found, key=lambda n: -sum(map(bool, columns[n])))[:1]

    first = labelled(_FIRST, unless=f"{_ASIDE}|{_LAST}")
    last = labelled(_LAST, unless=f"{_ASIDE}|{_FIRST}")
    plain = labelled(_NAME, unless=f"{_ASIDE}|{_FIRST}|{_LAST}")
    if first and last:
        return (*first, *last)
    # Beside "Vorname", "Name" is the last name; beside "Surname", it is the first.
    if (first or last) and plain and not any(" " in cell for cell in columns[plain[0]][:1]):
        return (*first, *plain, *last)
    return tuple(plain or first or last or labelled(_NAME, unless=_MAIL))


def _by_look(columns: Mapping[int, Sequence[str]]) -> tuple[int, ...]:
    """The first column of varied words, with the next if they look like first and last names."""

    def is_single_words(column: Sequence[str]) -> bool:
        return 2 * sum(" " in cell for cell in column) < len(column)

    answers = {"", "yes", "no", "y", "n", "x", "true", "false", "paid", "mr", "mrs", "ms", "dr"}
    varied = [n for n, cells in columns.items() if {_plain(c) for c in cells} - answers]
    if not varied:
        return ()
    is_split = varied[0] + 1 in varied and is_single_words(columns[varied[0]])
    return tuple(varied[:2]) if is_split else (varied[0],)
