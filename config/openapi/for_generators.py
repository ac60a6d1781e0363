"""Rewording the description where generators of clients would misread it."""

import json
import re
from typing import Any

from config.openapi.operations import operations
from games.engine.json_schema import Schema

# What drf-spectacular writes for a choice that has no label of its own.
_BARE_CHOICE = re.compile(r"\n*^\* `(.*)` - \1$", re.MULTILINE)


def suit_generators(description: Schema) -> None:
    """Make the description one that generators read rightly with no settings."""
    components = description["components"]
    components["schemas"] = {name: _reworded(one) for name, one in components["schemas"].items()}
    for route, operation in operations(description).items():
        for parameter in operation.get("parameters", ()):
            # The route reads any text, but a client has the id as a number, from an answer.
            if " tournaments/{id}" in route and parameter.get("name") == "id":
                parameter["schema"] = {"type": "integer"}
            if "description" in parameter:
                parameter["description"] = _BARE_CHOICE.sub("", parameter["description"])
        for response in operation["responses"].values():
            _offer_as_bytes(response.get("content", {}))


def _reworded(schema: Any) -> Any:
    """Copy a schema, with its defaults given in words.

    openapi-typescript makes a field required if it has a `default`, and openapi-python-client
    leaves out a whole model if an object has one.
    """
    if not isinstance(schema, dict):
        return schema
    copy = dict(schema)
    for keyword, inner in schema.items():
        if keyword == "properties":
            copy[keyword] = {name: _reworded(one) for name, one in inner.items()}
        elif keyword in ("allOf", "anyOf", "oneOf"):
            copy[keyword] = [_reworded(one) for one in inner]
        elif keyword in ("items", "additionalProperties"):
            copy[keyword] = _reworded(inner)
    # openapi-typescript takes an object that says nothing of its fields to have none.
    if copy.get("type") == "object" and "properties" not in copy:
        copy.setdefault("additionalProperties", True)
    # openapi-python-client cannot read how a tuple ends, which `maxItems` says too.
    if copy.get("items") is False:
        del copy["items"]
    about = _BARE_CHOICE.sub("", copy.pop("description", ""))
    default = copy.pop("default", None)
    if isinstance(default, str | int | float) and default != "":
        about = f"{about} Default: `{json.dumps(default)}`.".lstrip()
    return copy | ({"description": about} if about else {})


def _offer_as_bytes(content: Schema) -> None:
    """openapi-python-client drops an answer unless it is JSON, text or plain bytes."""
    if content and not any(kind.startswith(("application/json", "text/")) for kind in content):
        content["application/octet-stream"] = {"schema": {"type": "string", "format": "binary"}}
