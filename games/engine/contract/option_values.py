"""Reading options as people write them, guided by their JSON Schema.

Case, spaces and hyphens do not matter, `"12"` and `12.0` are 12, and null is the same as left out.
"""

import msgspec

from games.engine.json_schema import Schema
from games.engine.refusals import BadInput
from games.engine.words.english import hint, listed, quoted, slug, typed_words

_LONGEST_CHOICE = 100


class BadOption(BadInput):
    """An option is wrong. The message begins with its `place`, such as `board.path[4]`."""

    def __init__(self, place: str, problem: str) -> None:
        super().__init__(f"{place or 'options'} {problem}", field="options")
        self.place = place


def read_properties(given: object, schema: Schema, place: str) -> dict[str, object]:
    """Read the properties that an object gives, by name or by label. Raises `BadOption`."""
    if not isinstance(given, dict):
        raise BadOption(place, "must be a JSON object.")
    return {
        name: _read(value, schema["properties"][name], f"{place}.{name}" if place else name)
        for name, value in by_name(given, schema, place).items()
        if value is not None
    }


def by_name(given: dict[str, object], schema: Schema, place: str) -> dict[str, object]:
    """Put each value, unread, under its property's own name. Raises `BadOption`."""
    values: dict[str, object] = {}
    for key, value in given.items():
        name = property_named(key, schema)
        if name is None:
            meant = hint(slug(key), schema["properties"])
            raise BadOption(place, f"cannot hold {quoted(key)}. {meant}")
        if name in values:
            raise BadOption(place, f"holds {name} twice.")
        values[name] = value
    return values


def property_named(key: str, schema: Schema) -> str | None:
    """The property that a key means, by its name or its label."""
    known: dict[str, Schema] = schema.get("properties", {})
    by_label = {slug(one.get("title", name)): name for name, one in known.items()}
    return (by_label | {slug(name): name for name in known}).get(slug(key))


def without_null(schema: Schema) -> Schema:
    """The schema of a value that may be null, for when it is not."""
    if len(kinds := [s for s in schema.get("anyOf", ()) if s != {"type": "null"}]) == 1:
        schema = kinds[0] | {key: value for key, value in schema.items() if key != "anyOf"}
    if isinstance(schema.get("type"), list):
        schema = schema | {"type": schema["type"][0]}
    if None in schema.get("enum", ()):
        schema = schema | {"enum": [choice for choice in schema["enum"] if choice is not None]}
    return schema


def _read(given: object, schema: Schema, place: str) -> object:
    match schema := without_null(schema):
        case {"enum": choices}:
            return _read_choice(given, choices, place)
        case {"type": "integer"}:
            return _read_integer(given, schema, place)
        case {"type": "boolean"}:
            return _read_boolean(given, place)
        case {"type": "array", "items": dict()}:
            return _read_list(given, schema, place)
        case {"properties": _}:
            return _read_object(given, schema, place)
    # msgspec checks any other kind of value when the struct is made.
    return given


def _read_object(given: object, schema: Schema, place: str) -> dict[str, object]:
    values = read_properties(given, schema, place)
    if missing := [name for name in schema.get("required", ()) if name not in values]:
        raise BadOption(place, f"lacks its {listed(missing)}.")
    return {
        name: values.get(name, one.get("default"))
        for name, one in schema["properties"].items()
        if name in values or "default" in one
    }


def _read_list(given: object, schema: Schema, place: str) -> list[object]:
    if not isinstance(given, list | tuple):
        raise BadOption(place, "must be a list.")
    least, most = schema.get("minItems"), schema.get("maxItems")
    if not _is_within(len(given), least, most):
        raise BadOption(place, f"must have{_range(least, most)} items, not {len(given)}.")
    return [_read(item, schema["items"], f"{place}[{n}]") for n, item in enumerate(given)]


def _read_choice(given: object, choices: list[object], place: str) -> object:
    words = typed_words(str(given)[:_LONGEST_CHOICE])
    if (typed := " ".join(words)) in choices:
        return typed
    # "Red crossing" is "crossing red", unless it is a choice of its own.
    for wanted in (words, words[::-1]):
        for choice in choices:
            if typed_words(str(choice)) == wanted:
                return choice
    raise BadOption(place, f"cannot be {quoted(given)}. {hint(typed, map(str, choices))}")


def _read_integer(given: object, schema: Schema, place: str) -> int:
    match given:
        case str() if given.strip().removeprefix("-").isdecimal() and len(given) < 20:
            given = int(given.strip())
        case float() if given.is_integer():
            given = int(given)
    least, most = schema.get("minimum"), schema.get("maximum")
    if type(given) is not int or not _is_within(given, least, most):
        raise BadOption(place, f"must be a whole number{_range(least, most)}, not {quoted(given)}.")
    return given


def _read_boolean(given: object, place: str) -> bool:
    try:
        return msgspec.convert(str(given).strip(), bool, strict=False)
    except msgspec.ValidationError:
        raise BadOption(place, f"must be true or false, not {quoted(given)}.") from None


def _is_within(number: int, least: int | None, most: int | None) -> bool:
    return (least is None or least <= number) and (most is None or number <= most)


def _range(least: int | None, most: int | None) -> str:
    if least is None:
        return "" if most is None else f" up to {most}"
    return f" from {least} up" if most is None else f" from {least} to {most}"
