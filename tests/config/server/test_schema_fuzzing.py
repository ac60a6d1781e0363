"""Schemathesis against a real service: no 500, and no answer that the schema denies.

For a long run, set FUZZ_EXAMPLES to the number of requests for each route.
"""

import os
import re

import pytest
import schemathesis
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.fuzzing import THINNING
from tests.games.notices.push.mock_service import LOOPBACK, PushService
from tests.service import Service

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]
LONG_RUN = int(os.environ.get("FUZZ_EXAMPLES", 0))
# Granian refuses an address of 64 KB with a bare 414 or 431, before Spyhop sees the request.
LONGEST_ADDRESS = 60_000
ENDINGS = ("/cancel/", "/decline/", "/resign/", "/withdraw/", "/adjudicate/", "/finish/")


@pytest.fixture
def service(tmp_path):
    """A service for this test alone, where no request is turned away by a limit."""
    variables = {"SPYHOP_RATE_LIMIT": "off", "SPYHOP_WEBHOOK_NETWORKS": LOOPBACK}
    with Service(tmp_path, is_migrated=True, **variables) as site:
        yield site.start()


@pytest.fixture
def receiver():
    with PushService() as running:
        yield running


@pytest.fixture
def world(service, receiver):
    """A caller, and real things for each route's parameters to name."""
    name, _, token = service.add_player(None, "--organiser")
    api, clock = service.client(token), {"turn_seconds": 86_400}
    bodies = [
        {"game": "free-willy", "seats": [name, "bot:random"]},
        {"game": "white-whale", "seats": [name, "bot:random", "bot:random"], "clock": clock},
        {"game": "free-willy", "seats": [name, "open"], "visibility": "private"},
    ]
    matches = [api.post("matches/", json=body).json()["id"] for body in bodies]
    api.post(f"matches/{matches[0]}/resign/")
    cup = {
        "name": "Cup",
        "game": "free-willy",
        "format": "knockout",
        "entrants": [name, "bot:random"],
    }
    tournament = api.post("tournaments/", json=cup).json()["id"]
    api.post(f"tournaments/{tournament}/start/").raise_for_status()
    known = {"matches": matches, "tournaments": [tournament], "games": ["free-willy"]}
    known["players"] = [name]
    webhook = {"url": f"{receiver.origin}/hook"}
    known["me"] = [api.post("me/webhooks/", json=webhook).json()["id"]]
    # No schema can say what these fields must hold, and without them a body is never accepted.
    valid_fields = {
        "POST /api/v1/matches/": {"game": "free-willy", "seats": [name, "open"]},
        "POST /api/v1/matches/{id}/moves/": {"moves": ["start a1"]},
        "POST /api/v1/tournaments/": cup,
        "POST /api/v1/me/webhooks/": webhook,
        "PUT /api/v1/tournaments/{id}/channel/": webhook | {"format": "ntfy"},
    }
    return api, known, valid_fields


def test_no_request_gets_a_500_or_an_answer_outside_the_schema(service, world):
    api, known, valid_fields = world
    schema = schemathesis.openapi.from_dict(api.get("schema/", params={"format": "json"}).json())
    operations = [result.ok() for result in schema.get_all_operations()]
    answered = set()
    # Reading comes first, while there is most to read, and what ends a match comes last.
    operations.sort(key=lambda one: (one.method != "get", is_ending(one)))
    for operation in operations:
        fuzz(operation, service, api, known, valid_fields.get(operation.label, {}), answered)

    readable = {one.label for one in operations if one.method == "get" and "stream" not in one.path}
    assert len(operations) > 40 and {*readable, *valid_fields} - answered == set()
    assert "Traceback" not in service.log


def is_ending(operation):
    return operation.path.endswith(ENDINGS) or operation.label.startswith("DELETE /api/v1/me/")


def fields_of(operation):
    """The names of the fields in an operation's query and body."""
    components = operation.schema.raw_schema["components"]["schemas"]
    names = [parameter.name for parameter in operation.query]
    bodies = operation.definition.raw.get("requestBody", {}).get("content", {})
    waiting = [body["schema"] for body in bodies.values()]
    while waiting:
        schema = waiting.pop()
        schema = components.get(schema.get("$ref", "").rpartition("/")[2], schema)
        names += schema.get("properties", ())
        waiting += schema.get("oneOf", ())
    return names


def fuzz(operation, service, api, known, valid_fields, answered):
    fields = fields_of(operation)
    names = known.get(operation.path.split("/")[3], [])
    key = next(
        (name for name in ("slug", "id", "name") if f"{{{name}}}" in operation.path and names), None
    )

    def call(case):
        # Neither may hold the request open, and no token of ours may be revoked.
        case.query = {name: value for name, value in (case.query or {}).items() if name != "wait"}
        if "tokens/{id}" in operation.path:
            case.path_parameters = {"id": 10**9}
        # The service posts to a webhook, so no host but this test's own may be named.
        if "url" in fields and "/" in str(case.body):
            case.body = dict(valid_fields)
        headers = {"Authorization": api.headers["Authorization"]}
        answer = case.call(service.url, headers=headers, timeout=120)
        if answer.status_code in (414, 431) and len(answer.request.url) > LONGEST_ADDRESS:
            reject()
        case.validate_response(answer, checks=CHECKS)
        if answer.status_code < 300:
            answered.add(operation.label)

    real = names[:1] if "stream" in operation.path else names
    # These take seconds to draw, so a short run draws each once, and otherwise sends bad input.
    is_slow = re.search("pdf|ttsmod|thumbnail|preview", operation.path)
    if operation.method == "get":
        for name in real[: 1 if is_slow else None] if key else [None]:
            variant = {"id": "standard"} if "variants/{id}" in operation.path else {}
            call(operation.Case(path_parameters={key: name, **variant} if key else {}))
    is_spared = is_slow and not LONG_RUN
    modes = [GenerationMode.NEGATIVE] if is_spared else GenerationMode
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in modes)

    @settings(max_examples=LONG_RUN or min(8 + 4 * len(fields), 30) // THINNING)
    @given(cases, st.sampled_from([*real, *real, None]), st.booleans())
    def check(case, name, keeps_its_body):
        if isinstance(case.body, dict) and not keeps_its_body:
            case.body |= valid_fields
        # If only its path is bad, a real name would make it a request to draw.
        if key and name and (case.query or not is_spared):
            case.path_parameters = {**(case.path_parameters or {}), key: name}
        call(case)

    check()
    # Whether a fuzzed body is accepted depends on the draw, and the good answer must be checked.
    if valid_fields and operation.label not in answered:
        for name in real if key else [None]:
            place = {key: name} if key else {}
            call(operation.Case(path_parameters=place, body=valid_fields))
