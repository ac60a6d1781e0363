"""Reading `--sweep`: one option, and the values to try it at."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from games.engine.contract.title import AnyTitle
from games.engine.refusals import BadInput
from games.engine.words.english import hint, quoted, slug

MAX_VALUES = 50
_EXAMPLE = "Write it like hit_points=8..14, radius=4,5,6 or whale_deck.smash=1..5."
_RANGE = re.compile(r"(\d{1,6})(?:\s*(?:\.{2,3}|[-\u2010-\u2015]|to)\s*(\d{1,6}))?")


class Sweep(NamedTuple):
    """An option's name, and the full options for each of its values."""

    name: str
    options: dict[int, Any]


def read_sweep(title: AnyTitle, text: str, options: object, seats: int) -> Sweep:
    """Read `NAME=VALUES`, and check the options that each value gives. Raises `BadInput`."""
    typed, equals, values = unicodedata.normalize("NFKC", text).casefold().partition("=")
    if not equals:
        raise BadInput(f"--sweep {quoted(text)} has no values. {_EXAMPLE}")
    full = msgspec.to_builtins(title.options.read(options, seats))
    paths = {".".join(path): path for path in _numbers_in(full)}
    if not paths:
        raise BadInput(f"{title.name} has no option that is a number, so none can be swept.")
    wanted = slug(typed.replace(".", " "))
    name = next((name for name, path in paths.items() if slug(" ".join(path)) == wanted), None)
    if name is None:
        raise BadInput(f"--sweep cannot change {quoted(typed)}. {hint(typed.strip(), paths)}")
    sweep = Sweep(name, {value: _with(full, paths[name], value) for value in _values(values)})
    for changed in sweep.options.values():
        title.options.read(changed, seats)
    return sweep


def _values(text: str) -> list[int]:
    values: set[int] = set()
    if not re.fullmatch(r"[\s,;]*", _RANGE.sub("", text)) or not _RANGE.search(text):
        raise BadInput(f"--sweep cannot read the values {quoted(text)}. {_EXAMPLE}")
    for first, last in _RANGE.findall(text):
        low, high = sorted([int(first), int(last or first)])
        values.update(range(low, high + 1)[: MAX_VALUES + 1])
    if len(values) > MAX_VALUES:
        raise BadInput(f"--sweep takes at most {MAX_VALUES} values.")
    return sorted(values)


def _numbers_in(options: dict[str, Any]) -> Iterator[tuple[str, ...]]:
    for name, value in options.items():
        if type(value) is int:
            yield (name,)
        elif isinstance(value, dict):
            yield from ((name, *path) for path in _numbers_in(value))


def _with(options: dict[str, Any], path: tuple[str, ...], value: int) -> dict[str, Any]:
    name, rest = path[0], path[1:]
    return options | {name: _with(options[name], rest, value) if rest else value}
