"""Checks that titles share when they read their options."""

from collections.abc import Collection

from games.engine.refusals import BadInput
from games.engine.words import hint, quoted, typed_words


class BadOption(BadInput):
    """An option is unknown or out of range."""

    def __init__(self, detail: str) -> None:
        super().__init__(detail, field="options")


def named_values(given: object, known: Collection[str], what: str) -> dict[str, object]:
    """Read a JSON object whose keys are among `known`; a null value counts as left out."""
    if not isinstance(given, dict):
        raise BadOption(f"{what} must be a JSON object.")
    values: dict[str, object] = {}
    for key, value in given.items():
        name = "_".join(typed_words(key))
        if name not in known:
            raise BadOption(f"{what} cannot hold {quoted(key)}. {hint(name, known)}")
        if name in values:
            raise BadOption(f"{what} holds {name} twice.")
        values[name] = value
    return {name: value for name, value in values.items() if value is not None}


def whole_number(value: object, least: int, most: int, what: str) -> int:
    """Read a whole number within a range; `12`, `12.0` and `"12"` are the same."""
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
        value = int(value)
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int or not least <= value <= most:
        raise BadOption(
            f"{what} must be a whole number from {least} to {most}, not {quoted(value)}."
        )
    return value
