"""Checks that titles share when they read their options."""

from collections.abc import Collection, Mapping

from games.engine.refusals import BadInput
from games.engine.words.english import hint, quoted, slug


class BadOption(BadInput):
    """An option is unknown or out of range."""

    def __init__(self, detail: str) -> None:
        super().__init__(detail, field="options")


def named_values(
    given: object, known: Collection[str], what: str, aliases: Mapping[str, str] | None = None
) -> dict[str, object]:
    """Read a JSON object whose keys are among `known`; a null value counts as left out."""
    if not isinstance(given, dict):
        raise BadOption(f"{what} must be a JSON object.")
    spellings = {slug(name): name for name in known} | dict(aliases or {})
    values: dict[str, object] = {}
    for key, value in given.items():
        name = spellings.get(slug(key), slug(key))
        if name not in known:
            raise BadOption(f"{what} cannot hold {quoted(key)}. {hint(name, known)}")
        if name in values:
            raise BadOption(f"{what} holds {name} twice.")
        values[name] = value
    return {name: value for name, value in values.items() if value is not None}


def whole_number(value: object, least: int, most: int, what: str) -> int:
    """Read a whole number within a range; `12`, `12.0` and `"12"` are the same."""
    match value:
        case str() if value.strip().isdecimal() and len(value) < 20:
            value = int(value)
        case float() if value.is_integer():
            value = int(value)
    if type(value) is not int or not least <= value <= most:
        raise BadOption(
            f"{what} must be a whole number from {least} to {most}, not {quoted(value)}."
        )
    return value
