"""Adding to the OpenAPI description the structs that an app's routes answer with."""

from collections.abc import Iterable
from typing import Any

import msgspec

_answers: list[type] = []


def describe_answers(structs: Iterable[type]) -> None:
    """Have some structs described among the schema's components. Call it from `urls.py`."""
    _answers.extend(structs)


def add_answers(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """drf-spectacular's postprocessing hook."""
    _references, described = msgspec.json.schema_components(
        _answers, ref_template="#/components/schemas/{name}"
    )
    result["components"]["schemas"] |= described
    return result
