"""Pages on other origins can call the API with a token, and never with a cookie."""

import asyncio

import httpx
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.handlers.wsgi import WSGIHandler
from django.db import OperationalError, connections

from config.environment.variables import origins
from config.server import gateway, holds
from games.common.limits import PER_MINUTE
from tests.api import Api
from tests.factories import PlayerFactory

CLUB, OTHER = "https://club.example", "http://localhost:5173"
ALLOWED = "Access-Control-Allow-Origin"
PREFLIGHT = {"Origin": CLUB, "Access-Control-Request-Method": "POST"}


def from_club(api, route, method="GET"):
    return api.send(method, route, headers={"Origin": CLUB})


@pytest.fixture
def narrowed(settings):
    settings.CORS_ALLOW_ALL_ORIGINS, settings.CORS_ALLOWED_ORIGINS = False, [CLUB, OTHER]


@pytest.mark.parametrize("access", ["open", "members"])
def test_a_preflight_needs_no_token_and_allows_our_headers(visitor, settings, access):
    settings.SPYHOP_ACCESS = access

    answer = visitor.send("OPTIONS", "matches/", headers=PREFLIGHT)

    assert (answer.status_code, answer[ALLOWED], answer.content) == (200, "*", b"")
    allowed = set(answer["Access-Control-Allow-Headers"].split(", "))
    assert {"authorization", "content-type", "idempotency-key", "last-event-id"} <= allowed
    assert "Access-Control-Allow-Credentials" not in answer


def test_a_cookie_signs_nobody_in_and_pages_are_closed_to_other_origins(ana, client):
    client.force_login(ana.player)

    assert client.get("/api/v1/me/", headers={"Origin": CLUB}).status_code == 401
    assert ALLOWED not in client.get("/", headers={"Origin": CLUB})


def test_every_kind_of_error_can_be_read(ana, visitor, settings, monkeypatch):
    def faulty(error):
        def fail(*_):
            raise error

        monkeypatch.setattr("games.matches.reading.selectors.read_all", fail)
        return from_club(ana, "matches/")

    ana.client.raise_request_exception = False
    answers = [from_club(ana, "nowhere/"), faulty(KeyError), faulty(OperationalError)]
    monkeypatch.setitem(PER_MINUTE, "requests", 0)
    answers.append(from_club(ana, "games/"))
    settings.SPYHOP_ACCESS = "members"
    answers.append(from_club(visitor, "matches/"))

    assert [one.status_code for one in answers] == [404, 500, 503, 429, 401]
    assert {one[ALLOWED] for one in answers} == {"*"}


def test_every_header_in_the_schema_is_exposed(visitor):
    answer = from_club(visitor, "schema/")

    described = {*answer.json()["components"]["headers"], "Location", "Content-Disposition"}
    assert described <= set(answer["Access-Control-Expose-Headers"].split(", "))


def test_a_host_can_narrow_the_origins(visitor, narrowed):
    answer = from_club(visitor, "games/")
    stranger = visitor.send("GET", "games/", headers={"Origin": "https://club.example.org"})

    assert (answer[ALLOWED], answer["Vary"]) == (CLUB, "origin")
    assert "Access-Control-Allow-Credentials" not in answer and ALLOWED not in stranger


@pytest.mark.parametrize(
    ("value", "read"),
    [
        ("", None),
        ("*", None),
        (" None ", []),
        ("HTTPS://Club.Example:443/, http://localhost:5173,", [CLUB, OTHER]),
        ("http://[::1]:80 http://a.example:443", ["http://[::1]", "http://a.example:443"]),
    ],
)
def test_origins_are_read_as_browsers_send_them(monkeypatch, value, read):
    monkeypatch.setenv("SPYHOP_API_ORIGINS", value)

    assert origins("SPYHOP_API_ORIGINS") == read


@pytest.mark.parametrize("value", ["club.example", f"{CLUB}/games", "https://*.example", "*,none"])
def test_what_is_no_origin_is_refused(monkeypatch, value):
    monkeypatch.setenv("SPYHOP_API_ORIGINS", value)

    with pytest.raises(ImproperlyConfigured, match="SPYHOP_API_ORIGINS must be none, or origins"):
        origins("SPYHOP_API_ORIGINS")


def through_the_gateway(scenario):
    def django(environ, start_response):
        try:
            return WSGIHandler()(environ, start_response)
        finally:
            connections.close_all()

    async def run():
        transport = httpx.ASGITransport(gateway.Gateway(django))
        async with httpx.AsyncClient(transport=transport, base_url="http://x/api/v1/") as client:
            return await scenario(client)

    return asyncio.run(run())


def test_the_gateways_own_refusals_can_be_read_and_a_preflight_is_never_queued(
    narrowed, real_commits, monkeypatch
):
    monkeypatch.setattr(holds, "MAX_WAITING", 0)
    export, club = "games/free-willy/exports/pdf/", {"Origin": CLUB}
    events = f"matches/{Api(PlayerFactory()).create(['open'] * 2)['id']}/events/?after=9&wait=9"

    async def scenario(client):
        return [
            await client.post("matches/", content=b" " * 100_000, headers=club),
            await client.get(events, headers=club),
            await client.options(export, headers=PREFLIGHT),
            await client.post("matches/", content=b" " * 100_000, headers={"Origin": "http://no"}),
        ]

    answers = through_the_gateway(scenario)

    assert [(one.status_code, one.headers.get(ALLOWED)) for one in answers] == [
        *((413, CLUB), (429, CLUB), (200, CLUB), (413, None))
    ]
    assert "Retry-After" in answers[1].headers["Access-Control-Expose-Headers"]
