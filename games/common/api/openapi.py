"""Adding to the OpenAPI description the structs that an app's routes answer with."""

import json
import re
from collections.abc import Iterable
from typing import Any, get_args

import msgspec

from games.engine.json_schema import Schema, inline_references

_REFERENCE = "#/components/schemas/{name}"
_answers: dict[type, None] = {}


def describe_answers(structs: Iterable[type]) -> None:
    """Have some structs, and those in their fields, described among the schema's components."""
    _answers.update(dict.fromkeys(structs))


def reference(name: str) -> Schema:
    """A reference to a component."""
    return {"$ref": _REFERENCE.format(name=name)}


def add_answers(result: Schema, **_: object) -> Schema:
    """drf-spectacular's postprocessing hook."""
    schemas, described = result["components"]["schemas"], components_for(_answers)
    if shared := schemas.keys() & described.keys():
        raise ValueError(f"A serializer and a struct are both called {', '.join(sorted(shared))}.")
    # A serializer's `required` is about requests. An answer holds every field.
    for name in schemas.keys() - _in_requests(result):
        schemas[name]["required"] = list(schemas[name]["properties"])
    schemas |= described
    return result


def components_for(structs: Iterable[type]) -> dict[str, Schema]:
    """Describe structs as they are sent, by name."""
    structs = list(structs)
    schemas = msgspec.json.schema_components(structs, ref_template=_REFERENCE)[1]
    for struct in _structs_in(structs):
        # A field with a default is sent all the same.
        if not struct.__struct_config__.omit_defaults:
            schema = schemas[struct.__name__]
            schema["required"] += [n for n, one in schema["properties"].items() if "default" in one]
    # An enum's values are listed wherever it is used, so its Python name is no part of the API.
    enums = {name: {"enum": one["enum"]} for name, one in schemas.items() if "enum" in one}
    return {
        name: inline_references(one, enums) for name, one in schemas.items() if name not in enums
    }


def _in_requests(description: Schema) -> set[str]:
    """The names of the components that requests' bodies are made of."""
    routes, found = description["paths"].values(), set[str]()
    waiting = [operation.get("requestBody") for route in routes for operation in route.values()]
    while waiting:
        names = set(re.findall(_REFERENCE.format(name=r"(\w+)"), json.dumps(waiting))) - found
        waiting = [description["components"]["schemas"][name] for name in names]
        found |= names
    return found


def _structs_in(annotations: Iterable[Any]) -> set[type[msgspec.Struct]]:
    found, waiting = set(), list(annotations)
    while waiting:
        one = waiting.pop()
        waiting += get_args(one)
        if isinstance(one, type) and issubclass(one, msgspec.Struct) and one not in found:
            found.add(one)
            waiting += (field.type for field in msgspec.structs.fields(one))
    return found
