"""No request gets a 500: it gets a 4xx with a code, and nothing changes."""

from urllib.parse import quote

import pytest
from django.db import OperationalError
from hypothesis import given, settings
from hypothesis import strategies as st

from games.common import limits
from games.matches.models import Event, Match
from games.matches.store import event_store
from tests.factories import MatchFactory
from tests.fuzzing import THINNING

ROUTES = [
    *[
        "games/",
        "games/{word}/",
        "games/white-whale/exports/tts/",
        "inbox/",
        "docs/",
        "schema/",
        "me/mutes/{word}/",
        "matches/{id}/talk/",
        "matches/{id}/talk/{word}/",
        "matches/",
        "me/",
    ],
    *["me/tokens/", "me/tokens/{word}/", "matches/{word}/", "matches/{word}/moves/", "{word}"],
    *(
        f"matches/{{id}}/{rest}"
        for rest in ["", "moves/", "join/", "decline/", "events/", "stream/", "record/"]
    ),
]
FIELDS = (
    "game seats names options seating visibility clock rated "
    "moves decision entropy invitation label text channel"
)
PARAMETERS = "at after wait before game status player seats format version"
NASTY = [
    "",
    "\x00",
    "-1",
    "1e999",
    "nan",
    "9" * 30,
    "9" * 5000,
    "²",
    "%",
    "ffffffff",
    "'--",
    "\r\n",
]
SOUND = ["free-willy", "white-whale", "ana", "open", "bot:random", "start a1", "c", "1", "0004"]

words = st.sampled_from(NASTY + SOUND) | st.text(max_size=6)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2),
    max_leaves=5,
)
SOUND_BODIES = [{}, {"game": "free-willy", "seats": ["ana", "open"]}, {"moves": ["end"]}]
changes = st.dictionaries(st.sampled_from([*FIELDS.split(), "birth_date"]), values, max_size=2)
bodies = st.builds(dict.__or__, st.sampled_from(SOUND_BODIES), changes) | values | st.binary()


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES)
def test_no_request_gets_a_500_and_a_refusal_changes_nothing(ana, route):
    match = MatchFactory(game="white-whale", players=[ana.player, "bot:random", "bot:random"])

    @settings(max_examples=(15 if route == "schema/" else 80) // THINNING)
    @given(
        method=st.sampled_from(
            ["GET", "GET", "POST", "POST", "POST", "PATCH", "PUT", "DELETE", "OPTIONS"]
        ),
        word=words,
        query=st.dictionaries(st.sampled_from(PARAMETERS.split()), words, max_size=2),
        body=bodies,
    )
    def check(method, word, query, body):
        before = Event.objects.count()
        address = route.format(id=match.id, word=quote(word, safe=""))
        address += "?" + "&".join(f"{name}={quote(value)}" for name, value in query.items())

        response = ana.send(method, address, body)

        assert response.status_code < 500
        if response.status_code >= 400:
            assert response.json().keys() >= {"code", "detail"}
            assert Event.objects.count() == before

    check()


@pytest.mark.parametrize(
    ("headers", "status", "code"),
    [
        ({"HTTP_AUTHORIZATION": "Bearer nonsense"}, 401, "authentication_failed"),
        ({"HTTP_AUTHORIZATION": "Bearer \xff\x00"}, 401, "authentication_failed"),
        ({"HTTP_AUTHORIZATION": "Token abc"}, 401, "authentication_failed"),
        ({"HTTP_LAST_EVENT_ID": "yesterday"}, 400, "invalid"),
    ],
)
def test_a_bad_header_is_refused(ana, headers, status, code):
    match = ana.create(["ana", "open"])

    response = ana.send("GET", f"matches/{match['id']}/stream/", **headers)

    assert (response.status_code, response.json()["code"]) == (status, code)


@pytest.mark.parametrize(
    "content_type",
    [
        "text/plain",
        "application/x-www-form-urlencoded",
        "multipart/form-data",
        "a/b; charset=rot13",
    ],
)
def test_a_body_is_json_whatever_its_content_type_says(ana, content_type):
    body = '{"game": "free-willy", "seats": ["ana", "open"]}'.encode("utf-16")

    response = ana.client.generic("POST", "/api/v1/matches/", body, content_type, HTTP_ACCEPT="a/b")

    assert response.status_code == 201


def test_a_missing_slash_is_pointed_out(ana):
    assert "Add a slash" in ana.post("matches", {}, 404)["detail"]
    assert "docs" in ana.get("nothing/", 404)["detail"]


def test_a_list_that_is_too_long_is_refused(ana):
    match = ana.create(["ana", "ana"])

    assert "no more than 50" in ana.move(match, *["path"] * 51, status=400)["detail"]


def test_a_lost_database_is_a_503(ana, monkeypatch):
    def fail(match_id):
        raise OperationalError

    monkeypatch.setattr(event_store, "read", fail)

    assert ana.get("matches/abc/", 503)["code"] == "unavailable"


def test_rates_are_limited_by_player_unless_limits_are_off(ana, ben, settings, monkeypatch):
    settings.SPYHOP_RATE_LIMIT = False
    monkeypatch.setattr(limits.time, "time", lambda: 45.0)
    monkeypatch.setitem(limits.PER_MINUTE, "requests", 2)
    assert [ana.send("GET", "games/").status_code for _ in range(3)] == [200] * 3

    settings.SPYHOP_RATE_LIMIT = True
    answers = [ana.send("GET", "games/") for _ in range(3)]

    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert (answers[2].json()["code"], answers[2]["Retry-After"]) == ("rate_limited", "15")
    assert ben.get("games/")


def test_unfinished_matches_have_a_quota(ana, settings, monkeypatch):
    settings.SPYHOP_RATE_LIMIT = True
    monkeypatch.setattr("games.matches.play.seating.MAX_UNFINISHED_MATCHES", 1)
    first = ana.create(["ana", "open"])

    assert ana.create(["ana", "open"], status=429)["code"] == "over_quota"
    ana.act(first, "cancel")
    ana.create(["ana", "open"])
    assert Match.objects.count() == 2
