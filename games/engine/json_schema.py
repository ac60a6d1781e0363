"""Working with the JSON Schemas that msgspec makes from structs."""

from collections.abc import Mapping
from typing import Any

Schema = dict[str, Any]


def inline_references(node: Any, definitions: Mapping[str, Schema]) -> Any:
    """Copy a schema, with each reference to one of `definitions` replaced by what it names."""
    if isinstance(node, list):
        return [inline_references(item, definitions) for item in node]
    if not isinstance(node, dict):
        return node
    if (name := node.get("$ref", "").rpartition("/")[2]) in definitions:
        node = definitions[name] | {key: value for key, value in node.items() if key != "$ref"}
    return {key: inline_references(value, definitions) for key, value in node.items()}
