"""Spectators share one answer, and nobody is sent an answer that is not theirs."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import urlencode

import pytest
import time_machine
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection, connections
from django.test import Client
from django.utils import timezone

from accounts.credentials import ended_among
from accounts.models import Block, Player
from config.server import holds
from config.server.gateway import Gateway
from games.matches.live.listeners import Hub
from games.matches.models import Mute
from tests.api import Api, play_out
from tests.factories import PlayerFactory


class Site:
    """The gateway and Django. Requests wait until `wake` has the hub look at the database."""

    def __init__(self, hub):
        self.hub, self.runs, self.django = hub, 0, WSGIHandler()
        self.loop, self.gateway = asyncio.new_event_loop(), Gateway(self.counted)

    def counted(self, environ, start_response):
        self.runs += 1
        return self.django(environ, start_response)

    def ask(self, address, who):
        path, _, query = address.partition("?")
        headers = [(name.encode(), value.encode()) for name, value in who.items()]
        scope = {"type": "http", "method": "GET", "path": path, "query_string": query.encode()}
        scope |= {"http_version": "1.1", "headers": [(b"host", b"testserver"), *headers]}
        request = Request()
        request.task = self.loop.create_task(self.gateway(scope, request.said.get, request.hear))
        return request

    def settle(self, requests):
        """Run until each request has ended or waits for a change."""

        async def settled():
            waiting = self.gateway._holds._wait_keys
            await asyncio.sleep(0)
            while sum(not one.task.done() for one in requests) != len(waiting):
                await asyncio.sleep(0.002)

        self.loop.run_until_complete(asyncio.wait_for(settled(), 30))
        return requests

    def open(self, address, *people):
        return self.settle([self.ask(address, who) for who in people])

    def wake(self, requests, *, checks_callers=False):
        """Return how often Django was run."""
        before = self.runs
        self.hub._next_caller_check = 0 if checks_callers else float("inf")
        self.hub._wake_changed({topic: dict(some) for topic, some in self.hub._listeners.items()})
        self.settle(requests)
        return self.runs - before

    def close(self):
        self.hub.close()
        while tasks := asyncio.all_tasks(self.loop):
            self.loop.run_until_complete(asyncio.wait(tasks))
        self.loop.close()


class Request:
    def __init__(self):
        self.said, self.body = asyncio.Queue(), b""
        self.said.put_nowait({"type": "http.request"})

    async def hear(self, message):
        if message["type"] == "http.response.start":
            self.status, self.headers = message["status"], dict(message["headers"])
        self.body += message.get("body", b"")

    def json(self):
        return json.loads(self.body)

    def events(self):
        lines = self.body.decode().splitlines()
        return [json.loads(line[6:]) for line in lines if line.startswith("data: ")]


@pytest.fixture
def site(real_commits, monkeypatch):
    hub, thread = Hub(), ThreadPoolExecutor(1)
    monkeypatch.setattr(hub, "_start", lambda: None)
    monkeypatch.setattr(holds, "hub", hub)
    monkeypatch.setattr("config.server.wsgi_bridge.hub", hub)
    site = Site(hub)
    site.gateway._threads = site.gateway._holds._crowds._threads = thread
    yield site
    site.close()
    thread.submit(connections.close_all).result()


@pytest.fixture
def hunt(site):
    """A public match at its start, and its players. The first is the Whale."""
    players = [Api(PlayerFactory()) for _ in range(3)]
    names = [one.player.username for one in players]
    match = players[0].create(names, "white-whale", clock={"turn_seconds": 86_400})
    for one in players[1:]:
        one.act(match, "join")
    return players[0].read(match), *players


def fans(count, **fields):
    return [Api(PlayerFactory(**fields)) for _ in range(count)]


def token(api):
    return {"authorization": f"Bearer {api.token}"} if api.player else {}


def browser(api):
    client = Client()
    if api.player:
        client.force_login(api.player)
    client.who = {"cookie": "; ".join(f"{k}={v.value}" for k, v in client.cookies.items())}
    return client


def rest(match, route, **query):
    return f"/api/v1/matches/{match['id']}/{route}/?" + urlencode(
        {"after": match["version"]} | query
    )


def next_update(match, client):
    route = f"/matches/{match['id']}/updates/"
    now = client.get(route).json()
    return f"{route}?version={now['version']}&mark={now['mark']}&wait=25"


def change(api, **fields):
    Player.objects.filter(pk=api.player.pk).update(**fields)


def test_a_crowd_costs_one_run_and_each_seat_is_still_sent_its_own_cards(site, hunt):
    match, whale, *boats = hunt
    everyone = [whale, *fans(3), Api(), *boats]
    streams = site.open(rest(match, "stream"), *map(token, everyone))
    play_out(match, whale, *boats, limit=20)

    assert site.wake(streams) == 3 + 1

    own = [one.events(match)[match["version"] :] for one in everyone]
    assert [stream.events() for stream in streams] == own
    assert own[0] != own[1]


def test_a_spectator_who_takes_a_seat_leaves_the_crowd(site):
    host, first, last, fan = fans(4)
    match = host.create([host.player.username, "open", "open"], "white-whale")
    everyone = [first, fan, Api(), last]
    streams = site.open(rest(match, "stream"), *map(token, everyone))
    for one in (first, last):
        one.act(match, "join")
    play_out(match, host, first, last, limit=6)

    site.wake(streams)

    own = [one.events(match)[match["version"] :] for one in everyone]
    assert [stream.events() for stream in streams] == own
    assert own[0] != own[1] != own[-1]


def test_whoever_is_shut_out_before_a_move_never_hears_of_it(site, hunt, settings):
    match, whale, *_ = hunt
    settings.SPYHOP_ACCESS = "members"
    _, revoked, expired, suspended, closed, guest, _ = everyone = fans(7)
    streams = site.open(rest(match, "stream"), *map(token, everyone), {})
    revoked.player.tokens.all().delete()
    expired.player.tokens.update(expires_at=timezone.now())
    suspend(suspended)
    change(closed, is_active=False)
    change(guest, is_guest=True)
    whale.move(match, "start a1")

    site.wake(streams)

    assert [bool(one.events()) for one in streams] == [True, *[False] * 5, True, False]
    assert [one.task.done() for one in streams] == [False, *[True] * 5, False, True]


def suspend(api):
    until = timezone.now() + timedelta(days=1)
    api.player.suspensions.create(reason="Rude", ends_at=until)
    change(api, suspended_until=until)


def test_a_revoked_token_or_a_suspension_ends_a_stream_with_no_move(site, hunt):
    _, revoked, suspended = everyone = fans(3)
    streams = site.open(rest(hunt[0], "stream"), *map(token, everyone))
    revoked.player.tokens.all().delete()
    suspend(suspended)

    site.wake(streams, checks_callers=True)

    assert [one.task.done() for one in streams] == [False, True, True]


def test_the_next_polls_share_a_run_too_but_not_their_credentials_or_rates(site, hunt):
    match, whale, *_ = hunt
    _, busy, revoked = everyone = fans(3)
    polls = site.open(rest(match, "events", wait=25), *map(token, everyone))
    whale.move(match, "start a1")
    assert site.wake(polls) == 1
    revoked.player.tokens.all().delete()
    for _ in range(5):
        busy.get("me/")
    before = site.runs

    polls = site.open(rest(match, "events", wait=25), *map(token, everyone))

    assert [one.status for one in polls] == [200, 200, 401] and site.runs == before + 2
    assert polls[0].body == polls[1].body and polls[1].json()["results"]
    left = int(polls[1].headers[b"ratelimit-remaining"])
    assert left < int(polls[0].headers[b"ratelimit-remaining"])
    assert int(busy.send("GET", "me/")["RateLimit-Remaining"]) == left - 1


def test_a_private_match_is_never_shared(site):
    host, stranger = fans(2)
    match = host.create([host.player.username] * 2, visibility="private")
    polls = site.open(rest(match, "events", wait=25), token(host), token(stranger), {})
    play_out(match, host, limit=1)

    site.wake(polls)

    assert [one.status for one in polls] == [200, 404, 404]


def test_pages_share_a_move_across_time_zones_and_a_session_that_has_ended_does_not(
    site, hunt, settings
):
    match, *players = hunt
    settings.SPYHOP_ACCESS = "members"
    *_, reset, suspended = everyone = [*fans(1, time_zone="Asia/Tokyo"), *fans(4)]
    tokyo, _, signed_out, *_ = browsers = [browser(one) for one in everyone]
    pages = site.open(next_update(match, tokyo), *(one.who for one in browsers))
    signed_out.logout()
    change(reset, password="!another")
    suspend(suspended)
    play_out(match, *players, limit=1)

    assert site.wake(pages) == 1 + 3

    assert [page.status for page in pages] == [200, 200, 302, 302, 403]
    # The talk has buttons for some and not for others, so it goes only when it changes.
    assert "talk" not in pages[1].json()["parts"]
    standing = pages[1].json()["parts"]["standing"]
    assert " UTC</time>" in standing and "JST" not in standing


def test_each_page_is_sent_what_it_would_have_got_alone(site, hunt):
    match, whale, boat, _ = hunt
    muter, blocker = fans(2)
    everyone = [*fans(2), Api(), Api(), muter, blocker, *fans(1, is_staff=True), whale]
    browsers = [browser(one) for one in everyone]
    addresses = [next_update(match, one) for one in browsers]
    pages = site.settle(
        [site.ask(at, one.who) for at, one in zip(addresses, browsers, strict=True)]
    )
    Mute.objects.create(player=muter.player, muted=whale.player)
    Block.objects.create(player=blocker.player, blocked=boat.player)
    whale.move(match, "start a1")
    for one, text in ((whale, "Ahoy"), (boat, "Avast")):
        one.act(match, "talk", 201, text=text)

    # The clocks must read the same in both.
    with time_machine.travel(timezone.now(), tick=False):
        assert site.wake(pages) == len(everyone) - 2
        alone = [one.get(at).json() for at, one in zip(addresses[:-1], browsers, strict=False)]

    assert [page.json() for page in pages[:-1]] == alone
    assert len({page.json()["parts"]["talk"] for page in pages}) == len(everyone) - 2


def test_long_polls_that_wake_together_each_get_their_own_origin(site, hunt, settings):
    match, whale, *_ = hunt
    settings.CORS_ALLOW_ALL_ORIGINS = False
    origins = settings.CORS_ALLOWED_ORIGINS = ["https://club.example", "https://other.example"]
    polls = site.open(rest(match, "events", wait=25), *({"origin": one} for one in origins))
    whale.move(match, "start a1")

    site.wake(polls)

    assert [one.headers[b"access-control-allow-origin"].decode() for one in polls] == origins


def test_one_who_hangs_up_or_whose_run_fails_takes_nobody_with_them(site, hunt):
    match, whale, *_ = hunt
    everyone, django = fans(4), site.django
    # One at a time, so that they are run in this order.
    polls = []
    for one in everyone:
        polls = site.settle([*polls, site.ask(rest(match, "events", wait=25), token(one))])
    failing, gone, *staying = polls

    def fail_for_the_first(environ, start_response):
        if environ["HTTP_AUTHORIZATION"].endswith(everyone[0].token):
            site.loop.call_soon_threadsafe(gone.said.put_nowait, {"type": "http.disconnect"})
            raise MemoryError
        return django(environ, start_response)

    site.django = fail_for_the_first
    whale.move(match, "start a1")
    site.wake(polls)

    assert isinstance(failing.task.exception(), MemoryError) and not gone.body
    assert all(one.json()["results"] for one in staying)


def test_a_crowds_tokens_go_to_the_database_as_one_value(db):
    working = fans(1)[0].player.tokens.get().pk
    unknown, sizes = set(range(working + 1, working + 1000)), []

    def count_values(execute, sql, values, *more):
        sizes.append(len(values))
        return execute(sql, values, *more)

    with connection.execute_wrapper(count_values):
        assert ended_among({working, *unknown}) == unknown
    assert max(sizes) < 10
