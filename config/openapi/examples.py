"""Each operation's example, which is a real request and its answer.

`tests/config/openapi/test_examples.py` records them in `examples.json`, and keeps them true.
"""

import json
from pathlib import Path

from config.openapi.operations import operations
from games.engine.json_schema import Schema

EXAMPLES = Path(__file__).with_name("examples.json")


def add_examples(description: Schema) -> None:
    """Give each operation its example's parameters, body and answer."""
    examples = json.loads(EXAMPLES.read_bytes())
    webhooks = {name: one["post"] for name, one in description["webhooks"].items()}
    for route, operation in (operations(description) | webhooks).items():
        example = examples.get(route, {})
        for parameter in operation.get("parameters", ()):
            if parameter.get("name") in example.get("parameters", {}):
                parameter["example"] = example["parameters"][parameter["name"]]
        if "body" in example:
            _illustrate(operation["requestBody"], example["body"])
        if "answer" in example:
            _illustrate(operation["responses"][str(example["status"])], example["answer"])


def _illustrate(message: Schema, value: object) -> None:
    media = next(iter(message["content"].values()))
    # A view may give several of its own.
    if "examples" not in media:
        media["example"] = value
