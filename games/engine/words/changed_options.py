"""The options of a match that differ from the usual ones, in words."""

from typing import Any, NamedTuple

import msgspec

from games.engine.contract.option_values import without_null
from games.engine.contract.options import Options, OptionSpec
from games.engine.json_schema import Schema
from games.engine.words.english import listed

_LONGEST_LIST_SHOWN = 12


class ChangedOption(NamedTuple):
    """`label` is the one on the form for a new match. There is a line for each changed part."""

    label: str
    lines: list[str]


def changed_options(spec: OptionSpec[Options], options: Options, seats: int) -> list[ChangedOption]:
    """Describe each option that is not the default for this many seats."""
    return _changes(spec.schema, _as_json(options), _as_json(spec.read({}, seats)))


def _changes(schema: Schema, chosen: Any, usual: Any) -> list[ChangedOption]:
    """The properties in which two objects differ."""
    changes = []
    for name, described in schema["properties"].items():
        part = without_null(described)
        new, old = (values.get(name, part.get("default")) for values in (chosen, usual))
        if "properties" in part and isinstance(new, dict) and isinstance(old, dict):
            inner = _changes(part, new, old)
            lines = [f"{label}: {line}" for label, texts in inner for line in texts]
        else:
            lines = [_change(new, old)] if new != old else []
        if lines:
            changes.append(ChangedOption(part.get("title", name), lines))
    return changes


def _change(new: object, old: object) -> str:
    if (new_text := _value(new)) and (old_text := _value(old)):
        return f"{new_text} (usually {old_text})"
    if isinstance(new, list) and isinstance(old, list) and len(new) != len(old):
        return f"home-made, {len(new)} long (usually {len(old)})"
    return "home-made"


def _value(value: object) -> str | None:
    """Write a value, or return None if it is too large to take in."""
    match value:
        case None | [] | "":
            return "none"
        case bool():
            return "on" if value else "off"
        case str():
            return value.replace("-", " ")
        case int() | float():
            return str(value)
        case list() if len(value) <= _LONGEST_LIST_SHOWN and all(items := [*map(_value, value)]):
            return listed(items)
    return None


def _as_json(options: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(options))
