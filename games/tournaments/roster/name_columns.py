"""Choosing the columns that hold a roster's names. Having none is better than a wrong one."""

from collections.abc import Mapping, Sequence

from games.tournaments.roster.headings import (
    FIRST,
    LAST,
    NAME,
    NICKNAME,
    OTHER,
    PERSON,
    heading_score,
    plain,
)
from games.tournaments.roster.names import MAX_NAME

Column = Sequence[str]
_ANSWERS = {"yes", "no", "y", "n", "x", "true", "false", "paid", "mr", "mrs", "ms", "dr"}
_CELLS_TO_JUDGE_BY = 30


def find_names(
    headings: Sequence[str], columns: Sequence[Column], address: int
) -> tuple[tuple[int, ...], str]:
    """Return the columns of names, in the order to join them in, and why they were chosen."""
    words = {
        n: column
        for n, column in enumerate(columns)
        if n != address and _may_hold_names(headings[n], column)
    }
    if names := _by_heading(headings, words):
        return names, ""
    echoes = {n: _share_in_addresses(words[n], columns[address]) for n in words}
    likely = [n for n in words if _is_varied(words[n])]
    if echoed := [n for n in likely if echoes[n] >= 0.5]:
        first, why = max(echoed, key=echoes.__getitem__), "because they resemble the addresses"
    elif guessed := [n for n in likely if _may_guess(n, headings, columns, address)]:
        first, why = guessed[0], "which is a guess, since no heading says so"
    else:
        return (), ""
    for other in (first + 1, first - 1):
        is_part = other in words and (other in likely or echoes[other] > 0)
        if (
            is_part
            and _is_single(words[min(first, other)])
            and (other > first or _is_single(words[first]))
        ):
            return (min(first, other), max(first, other)), why
    return (first,), why


def _by_heading(headings: Sequence[str], columns: Mapping[int, Column]) -> tuple[int, ...]:
    def headed(kind: str, least: int) -> list[int]:
        found = [n for n in columns if heading_score(headings[n], kind) >= least]
        return sorted(found, key=lambda n: -sum(map(bool, columns[n])))[:1]

    first, last, whole = (headed(kind, 2) for kind in (FIRST, LAST, NAME))
    if first and last:
        fullest = max([*first, *last, *whole], key=lambda n: sum(map(bool, columns[n])))
        return (fullest,) if fullest in whole else (*first, *last)
    if (part := first or last) and whole:
        # Beside "Vorname", "Name" is the last name, unless it holds the first as well.
        pairs = zip(columns[part[0]], columns[whole[0]], strict=True)
        return tuple(whole if all(one in other for one, other in pairs) else first + whole + last)
    # "First round" and "Last seen" are no names, so a loose heading must also say "name".
    columns = {
        n: column
        for n, column in columns.items()
        if heading_score(headings[n], f"{FIRST}|{LAST}|{PERSON}|{NICKNAME}") == 2
        or heading_score(headings[n], f"{NAME}|surname|forename")
    }
    parts = dict.fromkeys([*headed(FIRST, 1), *headed(LAST, 1)])
    loose = [n for n in headed(NAME, 1) if _is_varied(columns[n])]
    return tuple(whole or headed(PERSON, 2) or parts or loose or headed(NICKNAME, 2))


def _may_guess(n: int, headings: Sequence[str], columns: Sequence[Column], address: int) -> bool:
    """Say whether a column can be taken for names by its place alone."""
    # One filled cell above the list is a title, and not this column's heading.
    is_unheaded = not headings[n] or sum(map(bool, headings)) == 1
    # An empty column next to the addresses is most likely where the names belong.
    beside = address - 1 if address else 1
    is_past_a_gap = n > address and not any(columns[beside])
    return is_unheaded and not any(map(_says_name, headings)) and not is_past_a_gap


def _says_name(heading: str) -> bool:
    return heading_score(heading, f"{FIRST}|{LAST}|{NAME}") == 2


def _sample(column: Column) -> list[str]:
    return [cell[:MAX_NAME] for cell in filter(None, column)][:_CELLS_TO_JUDGE_BY]


def _may_hold_names(heading: str, column: Column) -> bool:
    """Say whether a column could hold names, as against numbers, dates, handles or answers."""
    cells = _sample(column)
    if _says_name(heading):
        return any("@" not in cell and any(map(str.isalpha, cell)) for cell in cells)
    if heading_score(heading, OTHER):
        return False
    unlike = sum("@" in c or sum(map(str.isdigit, c)) >= sum(map(str.isalpha, c)) for c in cells)
    return 2 * unlike < len(cells) and not {cell.lower().strip(".") for cell in cells} <= _ANSWERS


def _is_varied(column: Column) -> bool:
    """Say whether most cells differ, as names do, and clubs and roles do not."""
    cells = _sample(column)
    return 3 * len(set(cells)) >= 2 * len(cells)


def _is_single(column: Column) -> bool:
    cells = _sample(column)
    return 2 * sum(" " in cell for cell in cells) < len(cells)


def _share_in_addresses(column: Column, addresses: Column) -> float:
    """Return the share of cells with a word that is in their row's address, before the @."""
    pairs = [pair for pair in zip(column, addresses, strict=True) if all(pair)][:_CELLS_TO_JUDGE_BY]
    return sum(_is_in_address(*pair) for pair in pairs) / max(1, len(pairs))


def _is_in_address(name: str, address: str) -> bool:
    mailbox = plain(address[:MAX_NAME].partition("@")[0])
    words = plain(name[:MAX_NAME]).split()
    return any(word in (mailbox if len(word) > 2 else mailbox.split()) for word in words)
