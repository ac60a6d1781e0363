"""Reading JSON that came from outside: request bodies, options and records."""

import json
from typing import Any

from games.engine.refusals import BadInput

MAX_NESTING = 16
# Three bytes of JSON can take a hundred in memory, so a limit on its size is not enough.
MAX_ITEMS = 3_000_000
_TOO_DEEP = f"it is nested more than {MAX_NESTING} levels deep"


def read_json(source: bytes | str, what: str) -> Any:
    """Parse JSON in UTF-8, -16 or -32, with or without a byte-order mark. Raises `BadInput`."""
    marks: Any = ",:[{" if isinstance(source, str) else b",:[{"
    if sum(map(source.count, marks)) > MAX_ITEMS:
        raise BadInput(f"{what} is too large: it holds more than {MAX_ITEMS:,} keys and values.")
    try:
        document = json.loads(source, parse_constant=_refuse_constant, object_pairs_hook=_object)
        _check(document, MAX_NESTING)
    except json.JSONDecodeError as error:
        problem = f"{error.msg} (line {error.lineno}, column {error.colno})"
    except RecursionError:
        problem = _TOO_DEEP
    except UnicodeError:
        problem = "it holds bytes that are not Unicode text; save it as UTF-8"
    except _NotAllowed as flaw:
        problem = str(flaw)
    except ValueError:
        problem = "it holds a number that is too long"
    else:
        return document
    raise BadInput(f"{what} is not valid JSON: {problem}.", code="malformed_json")


class _NotAllowed(Exception):
    """JSON that Python's parser accepts and `read_json` refuses."""


def _refuse_constant(name: str) -> None:
    raise _NotAllowed(f"{name} is not a number")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        # Readers disagree on which of two values wins, so a record could say two things.
        if key in found:
            raise _NotAllowed(f"the key {key[:40]!a} appears twice in one object")
        found[key] = value
    return found


def _check(value: object, levels_left: int) -> None:
    if isinstance(value, str):
        value.encode()  # raises on half of a surrogate pair, which no database can store
    elif isinstance(value, dict | list):
        if levels_left == 0:
            raise _NotAllowed(_TOO_DEEP)
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, levels_left - 1)
