import re

import jsonschema
import pytest
from django.contrib.staticfiles import finders
from django.core.management import call_command

from games.engine.match.event_stream import event_types
from games.titles import TITLES
from tests.api import play_out
from tests.factories import MatchFactory


@pytest.fixture
def schema(visitor):
    return visitor.get("schema/")


def check(schema, route, answer, method="get", status="200"):
    described = schema["paths"][f"/api/v1/{route}"][method]["responses"][status]
    if "$ref" in described:
        described = schema["components"]["responses"][described["$ref"].rpartition("/")[2]]
    shape = described["content"]["application/json"]["schema"]
    jsonschema.Draft202012Validator(shape | {"components": schema["components"]}).validate(answer)


def test_the_description_is_valid_openapi_with_no_warning(tmp_path):
    path = tmp_path / "schema.yaml"

    call_command("spectacular", validate=True, fail_on_warn=True, file=path)

    assert "/api/v1/matches/{id}/moves/" in path.read_text()


@pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)
def test_real_answers_fit_the_description(schema, title, ana, ben, cy):
    match = MatchFactory(game=title.slug, players=[ana.player, ben.player, cy.player])
    seen = next(m for m in (api.read(match) for api in (ana, ben, cy)) if m["you"]["legal_moves"])
    mover = (ana, ben, cy)[seen["you"]["seat"]]

    check(schema, "inbox/", mover.get("inbox/"))
    answer = mover.move(match, seen["you"]["legal_moves"][0]["move"])
    check(schema, "matches/{id}/moves/", answer, "post")
    check(schema, "matches/{id}/moves/", ana.move(match, "?", status=400), "post", "400")
    check(schema, "matches/{id}/", play_out(match, ana, ben, cy, limit=8))
    check(schema, "matches/{id}/events/", ben.read(match, "events/"))
    ben.act(match, "resign")
    cy.act(match, "resign")
    check(schema, "matches/{id}/record/", ana.read(match, "record/"))
    for route in ("games/", "matches/", "me/", "me/tokens/"):
        check(schema, route, ana.get(route))

    described = {shape.get("title") for shape in schema["components"]["schemas"].values()}
    assert set(event_types(title)) <= described
    with pytest.raises(jsonschema.ValidationError):
        check(schema, "matches/{id}/", seen | {"view": {"turn": 0}})


def test_the_page_to_try_it_loads_nothing_from_another_host(visitor):
    page = visitor.send("GET", "docs/").text
    files = re.findall(r'(?:src|href)="([^"]+)"', page)

    assert len(files) >= 3
    assert all(finders.find(file.removeprefix("/static/")) for file in files)
