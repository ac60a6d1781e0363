"""Entrants' names: which are allowed, and telling namesakes apart."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from accounts.names import PROGRAM_LABEL, labelled, name_key, normalise_name
from games.engine.refusals import BadInput
from games.engine.words.english import listed, quoted

MAX_NAME = 100
_JOINERS = "\u200c\u200d"


def holds_address(name: str) -> bool:
    return bool(re.search(r"\w@[\w-]+\.\w", name))


def listed_names(names: Iterable[str]) -> str:
    """Write `a, b and c`, with semicolons if "Reed, Tom" would read as two people."""
    *first, last = every = list(names) or [""]
    if first and any("," in name for name in every):
        return f"{'; '.join(first)}; and {last}"
    return listed(every)


def read_entrant_name(text: str) -> str:
    """Tidy a name, which may be empty. Raises `BadInput` if it is long or holds an address."""
    name = " ".join(text.split())
    if len(name) > MAX_NAME:
        raise BadInput(f"The name {quoted(name)} is over {MAX_NAME} characters long.", field="name")
    # Persian and Indic names need their joiners. Beside a Latin letter, one is only noise.
    kept = (c for c in unicodedata.normalize("NFC", name) if c.isprintable() or c in _JOINERS)
    name = re.sub(f"(?<![^ -~])[{_JOINERS}]+", "", "".join(kept)).strip()
    if holds_address(name):
        why = f"The name {quoted(name)} holds a mail address, and names are public."
        raise BadInput(why, field="name")
    return name


def labelled_entrant(name: str, *, is_program: bool) -> str:
    """Label a program. An entrant's name may hold brackets, but not so as to imitate the label."""
    if PROGRAM_LABEL in name_key(name).replace(" ", ""):
        name = normalise_name(name).replace("[", "(").replace("]", ")")
    return labelled(name, is_program=is_program)


class NamesInUse:
    """The names in one tournament, compared as players' names are."""

    def __init__(self, *names: str) -> None:
        self._keys = set(map(name_key, names))
        self._next: dict[str, int] = {}

    def take(self, name: str) -> bool:
        """Take a name, and say whether it was free."""
        is_free = (key := name_key(name)) not in self._keys
        self._keys.add(key)
        return is_free

    def take_numbered(self, name: str, first: int = 2) -> str:
        """Take and return a name with the first free number after it, such as "Sam Lee 2"."""
        numbers = count(max(first, self._next.get(name, 0)))
        self._next[name] = next(n for n in numbers if self.take(f"{name} {n}"))
        return f"{name} {self._next[name]}"


def told_apart(names: list[str]) -> list[str]:
    """Return the names, with a number after each that repeats an earlier one."""
    in_use = NamesInUse()
    free = [in_use.take(name) for name in names]
    return [name if free[n] else in_use.take_numbered(name) for n, name in enumerate(names)]
