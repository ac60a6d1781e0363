"""The headers that name ignored parameters, and those that say how much of a rate is left."""

import re
from urllib.parse import quote, unquote

import pytest
from django.urls import resolve
from hypothesis import given, settings
from hypothesis import strategies as st

from games.common.api.ignored_parameters import MAX_NAMES, known_parameters
from games.common.limits import PER_MINUTE
from tests.factories import MatchFactory


def told(api, route, method="GET", **extra):
    answer = api.send(method, route, **extra)
    assert answer.status_code == 200
    return answer.get("Ignored-Parameters"), answer.get("Parameter-Warnings")


@pytest.mark.parametrize(
    ("route", "name", "why"),
    [
        ("matches/?staus=open", "staus", 'is unknown. Did you mean "status"?'),
        ("matches/?Status=open", "Status", 'is unknown. Did you mean "status"?'),
        ("matches/?status[]=open", "status[]", 'is unknown. Did you mean "status"?'),
        ("games/?round=9", "round", "is unknown. This route takes no parameters."),
        ("matches/?player=+", "player", "is empty."),
        (
            "matches/?status=open&status=active",
            "status",
            "was given more than once, and only the last counts.",
        ),
        ("inbox/?wait=5", "wait", 'has no effect without "after".'),
        ("inbox/?after={cursor}", "after", 'has no effect without "wait".'),
        ("games/free-willy/exports/tts/?paper=letter", "paper", "has no effect except on a PDF."),
    ],
)
def test_a_parameter_with_no_effect_is_named_with_the_reason(ana, route, name, why):
    route = route.format(cursor=ana.get("inbox/")["cursor"])

    assert told(ana, route) == (name, f'"{name}" {why}')


@pytest.mark.parametrize("method", ["GET", "HEAD"])
@pytest.mark.parametrize("query", ["", "?status=open&game=free-willy", "?status=open&status=open&"])
def test_a_query_that_took_effect_gets_neither_header(ana, query, method):
    assert told(ana, f"matches/{query}", method) == (None, None)


def test_the_rest_of_the_query_still_counts(ana):
    wanted = ana.create(["ana", "open"])
    ana.create(["ana", "ana"])

    answer = ana.send("GET", "matches/?page=2&status=open&limit=1")

    assert [match["id"] for match in answer.json()["results"]] == [wanted["id"]]
    assert answer["Ignored-Parameters"] == "page, limit"


def test_what_one_method_knows_is_unknown_to_another(ana):
    here = f"matches/{ana.create(['ana', 'ana'])['id']}/talk/?after=1"

    assert ana.send("POST", here, {"text": "Hi"})["Ignored-Parameters"] == "after"


def test_a_stream_says_when_the_header_has_replaced_the_parameter(ana):
    here = f"matches/{ana.create(['ana', 'ana'])['id']}/stream/?after=1"

    assert told(ana, here) == (None, None)
    assert told(ana, here, headers={"Last-Event-ID": "2"})[0] == "after"


@pytest.mark.parametrize(
    ("player", "is_mistyped"),
    [("anna", True), ("bot:expret", True), ("ANA", False), ("Bot: Expert", False)],
)
@pytest.mark.parametrize("route", ["matches/", "records/"])
def test_a_filter_that_can_match_nothing_is_pointed_out(ana, route, player, is_mistyped):
    warning = '"player" names no player or bot.' if is_mistyped else None

    assert told(ana, f"{route}?player={player}") == (None, warning)


@settings(max_examples=30)
@given(st.lists(st.text(min_size=1, max_size=5), min_size=1, max_size=MAX_NAMES, unique=True))
def test_any_name_can_be_read_back_from_the_header(visitor, names):
    ignored, warnings = told(visitor, "games/?" + "&".join(quote(name, safe="") for name in names))

    assert [unquote(name) for name in ignored.split(", ")] == names
    assert re.fullmatch("[ -~]+", ignored + warnings)


def test_the_headers_stay_small_however_long_the_query(visitor):
    query = "&".join(quote(f"{number}\r\n" + "\N{WHALE}" * 9) for number in range(1200))

    ignored, warnings = told(visitor, f"games/?{query}")

    assert len(ignored.split(", ")) == MAX_NAMES and len(ignored + warnings) < 2000
    assert unquote(ignored).startswith("0\r\n" + "\N{WHALE}" * 4 + "..., 1")


def test_each_route_knows_the_parameters_that_the_schema_gives_it(visitor):
    described, known = {}, {}
    for path, route in visitor.get("schema/")["paths"].items():
        view = resolve(re.sub(r"{\w+}", "1", path)).func
        for method, operation in route.items():
            parameters = operation.get("parameters", ())
            described[method, path] = {p["name"] for p in parameters if p.get("in") == "query"}
            known[method, path] = set(known_parameters(view, method.upper()))

    assert known == described and "status" in known["get", "/api/v1/matches/"]


def rate_of(answer):
    return tuple(
        answer.get(f"RateLimit-{part}") for part in ("Name", "Limit", "Remaining", "Reset")
    )


def test_the_rate_with_least_left_is_counted_down_to_its_refusal(ana, ben, days, monkeypatch):
    monkeypatch.setitem(PER_MINUTE, "messages", 2)
    talk = f"matches/{MatchFactory(players=[ana.player, ben.player]).id}/talk/"
    days.skip(15)

    said = [ana.send("POST", talk, {"text": "Hi"}) for _ in range(3)]

    assert list(map(rate_of, said)) == [("messages", "2", left, "45") for left in "100"]
    assert [answer.status_code for answer in said] == [201, 201, 429]
    assert said[-1]["Retry-After"] == "45"
    assert rate_of(ana.send("GET", talk)) == ("requests", "12000", "11996", "45")
    assert rate_of(ben.send("GET", talk)) == ("requests", "12000", "11999", "45")


def test_a_site_with_no_limits_sends_no_rate(ana, settings):
    settings.SPYHOP_RATE_LIMIT = False

    assert rate_of(ana.send("GET", "games/")) == (None,) * 4
