"""Every operation has an example, which fits the schema and is what the service answers.

With REMAKE_EXAMPLES=1, the first test records again those that are missing or out of date.
"""

import json
import os

import pytest
from jsonschema import Draft202012Validator

from config.openapi.examples import EXAMPLES
from config.openapi.names import NAMES
from config.openapi.operations import operations
from tests.config.openapi.tour import take_tour

# The files that an example cannot show.
FILES = "/exports/"


def outline(value):
    """A value's fields and types, without the ids, times and sentences in it."""
    if isinstance(value, dict):
        return {name: outline(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return sorted({json.dumps(outline(item), sort_keys=True) for item in value})
    return type(value).__name__


def gist(example):
    return example and (example.get("status"), outline(example))


@pytest.mark.any_database
@pytest.mark.slow
def test_the_examples_are_what_the_service_answers(receiver):
    kept, real = json.loads(EXAMPLES.read_bytes()), take_tour(receiver)
    stale = {route for route in kept | real if gist(kept.get(route)) != gist(real.get(route))}
    if os.environ.get("REMAKE_EXAMPLES"):
        lines = (f"{json.dumps(r)}: {json.dumps((real if r in stale else kept)[r])}" for r in real)
        EXAMPLES.write_text("{\n" + ",\n".join(lines) + "\n}\n")
        stale = set()

    assert NAMES.keys() - real.keys() == set(), "Call these in tour.py."
    assert stale == set(), "Run this test with REMAKE_EXAMPLES=1."


def parts_of(operation):
    """An operation's parameters, and the media of its body and of its good answers."""
    answers = [one for status, one in operation["responses"].items() if status.startswith("2")]
    parameters = [one for one in operation.get("parameters", ()) if "$ref" not in one]
    return parameters, media_of([operation.get("requestBody", {})]), media_of(answers)


def media_of(messages):
    return [media for message in messages for media in message.get("content", {}).values()]


def examples_in(part):
    several = [one["value"] for one in part.get("examples", {}).values()]
    return [part["example"]] if "example" in part else several


def test_every_operation_shows_its_address_its_body_and_its_answer(description):
    for route, operation in operations(description).items():
        parameters, bodies, answers = parts_of(operation)

        assert all(examples_in(one) for one in parameters if one["in"] == "path"), route
        assert all(map(examples_in, bodies)), route
        assert not answers or FILES in route or any(map(examples_in, answers)), route


def test_every_example_fits_its_schema(description):
    webhook = description["webhooks"]["webhook"]["post"]
    errors = media_of(description["components"]["responses"].values())
    parts = {"errors": errors} | {
        route: [part for kind in parts_of(operation) for part in kind]
        for route, operation in (operations(description) | {"webhook": webhook}).items()
    }
    whole = Draft202012Validator(description, format_checker=Draft202012Validator.FORMAT_CHECKER)

    misfits = [
        f"{route}: {error.json_path}: {error.message[:200]}"
        for route, found in parts.items()
        for part in found
        for example in examples_in(part)
        for error in whole.evolve(schema=part["schema"]).iter_errors(example)
    ]

    assert misfits == []
    assert all(map(examples_in, [*errors, parts["webhook"][-1]]))
