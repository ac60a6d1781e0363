"""What every operation and component must have, for a generated client to be a good one."""

import ast
import re
from collections import defaultdict

import pytest
from jsonschema import Draft202012Validator

from config.openapi.errors import ERRORS
from config.openapi.names import NAMES
from config.openapi.operations import operations
from games.common.api.errors import status_of
from games.engine import refusals
from games.titles import TITLES
from tests.service import ROOT

# Only pages, mail and workers meet these codes.
NOT_OVER_REST = {
    *("abandoned", "address_taken", "answered", "expired", "joined", "must_be_sent", "no_hints"),
    *("not_allowed", "not_authenticated", "not_in_force", "not_offered", "not_your_turn"),
}


def test_every_operation_has_a_plain_name_of_its_own_and_a_summary(description):
    found = operations(description)

    assert {route: one["operationId"] for route, one in found.items()} == NAMES
    assert len(set(NAMES.values())) == len(NAMES)
    assert all(re.fullmatch("[a-z]+([A-Z][a-z]+)+", name) for name in NAMES.values())
    assert [route for route, one in found.items() if not one.get("summary")] == []


def test_every_operation_has_typed_errors(description):
    components = description["components"]
    for route, operation in operations(description).items():
        errors = {status: one for status, one in operation["responses"].items() if status >= "4"}

        assert errors.keys() >= {"400", "401", "403", "429", "4XX", "5XX"}, route
        for error in errors.values():
            media = components["responses"][name_in(error)]["content"]["application/json"]
            assert components["schemas"][name_in(media["schema"])]["properties"]["code"]["enum"]


def name_in(reference):
    return reference["$ref"].rpartition("/")[2]


def codes_in_the_source():
    """By status, each code that is written in a refusal or in a class of refusal."""
    codes = defaultdict(set)
    for path in (p for top in ("accounts", "exports", "games") for p in (ROOT / top).rglob("*.py")):
        text = path.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(text)) if "refusals" in text + path.name else ():
            if isinstance(node, ast.Call):
                names, calls = [ast.unparse(node.func)], [node]
            elif isinstance(node, ast.ClassDef):
                names = [node.name, *map(ast.unparse, node.bases)]
                calls = [one for one in ast.walk(node) if isinstance(one, ast.Call)]
            else:
                continue
            kind = next((vars(refusals)[name] for name in names if name in vars(refusals)), None)
            if kind not in (None, refusals.Refusal):
                codes[str(status_of(kind.__new__(kind)))].update(*map(codes_in, calls))
    return codes


def codes_in(call):
    given = [*call.args[:1], *(one.value for one in call.keywords if one.arg == "code")]
    texts = [one.value for one in given if isinstance(one, ast.Constant)]
    return {text for text in texts if re.fullmatch("[a-z_]+", str(text))}


def test_the_errors_have_every_code_that_the_source_refuses_with():
    found = codes_in_the_source()

    unlisted = {
        (status, code)
        for status, codes in found.items()
        for code in codes - set(ERRORS[status].codes.split()) - NOT_OVER_REST
    }

    assert unlisted == set(), "Add these to config/openapi/errors.py."
    assert set(ERRORS["409"].codes.split()) <= found["409"]


def test_the_manual_lists_the_same_codes(description):
    table = (ROOT / "docs/api.md").read_text().partition("| Status | Codes |")[2].split("\n\n")[0]
    listed = set(re.findall("`([a-z_]+)`", table)) - {"decision"}

    assert listed == set(
        description["components"]["schemas"]["Error"]["properties"]["code"]["enum"]
    )


def fields_in(schema):
    """Every field's name and schema, at any depth."""
    if isinstance(schema, dict):
        yield from schema.get("properties", {}).items()
    if isinstance(schema, dict | list):
        for inner in schema.values() if isinstance(schema, dict) else schema:
            yield from fields_in(inner)


def test_no_field_is_one_that_a_generator_misreads(description):
    """Such a field would have no type, be wrongly required, or be lost by openapi-fetch."""
    misread = [
        f"{component}.{name}"
        for component, schema in description["components"]["schemas"].items()
        for name, field in fields_in(schema)
        if field.keys() <= {"description"} or "default" in field or field.get("type") == "null"
    ]

    assert misread == []


def test_a_default_is_optional_in_a_request_and_always_there_in_an_answer(description):
    schemas = description["components"]["schemas"]

    assert schemas["FreeWillyNewMatch"]["required"] == ["game", "seats"]
    assert schemas["FreeWillyNewMatch"]["properties"]["seating"]["description"] == (
        'Default: `"listed"`.'
    )
    assert schemas["NewClock"]["required"] == ["turn_seconds"]
    for name in ("Clock", "ShownSeat", "Profile", "Mail"):
        assert set(schemas[name]["required"]) == set(schemas[name]["properties"])


@pytest.mark.any_database
@pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)
def test_one_titles_answers_do_not_pass_for_anothers(description, title, ana):
    whole = Draft202012Validator(description)
    body = {"game": title.slug, "seats": ["ana", "bot:random", "bot:random"]}
    body["options"] = ana.get(f"games/{title.slug}/")["options"]
    match = ana.post("matches/", body, 201)
    variant = {"name": "Mine", "options": match["options"]}
    answers = {
        "NewMatch": body,
        "Match": match,
        "MatchSetup": ana.events(match)[0]["data"],
        "ShownVariant": ana.post(f"games/{title.slug}/variants/", variant, 201),
    }
    other = next(slug for slug in TITLES if slug != title.slug)

    for name, answer in answers.items():
        component = whole.evolve(schema={"$ref": f"#/components/schemas/{name}"})
        component.validate(answer)
        assert not component.is_valid(answer | {"game": other}), name
