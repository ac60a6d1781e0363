"""Moves that the gateway answers in batches, with the real gateway, middleware and database."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta
from unittest.mock import Mock, patch

import httpx
import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.db import OperationalError, connection, connections, transaction
from django.test import Client, override_settings
from django.utils import timezone

from accounts.credentials import issue_token
from accounts.models import Player, Token
from accounts.rights import Rights
from accounts.scopes import Scope
from config.server import batches, gateway
from games.common import limits
from games.matches.live import wakeups
from games.matches.models import Event, Match, Seat
from games.matches.play import moving
from games.matches.store import appending, event_store
from games.moderation.suspensions import suspend
from tests.factories import MatchFactory, PlayerFactory


class Site:
    """A gateway that notes which matches' requests reach Django."""

    def __init__(self):
        self.django, self.through_django = WSGIHandler(), []
        self.transport = httpx.ASGITransport(gateway.Gateway(self.application))

    def application(self, environ, start_response):
        self.through_django.append(environ["PATH_INFO"].split("/")[4])
        return self.django(environ, start_response)

    async def send(self, move):
        async with httpx.AsyncClient(transport=self.transport) as client:
            return await client.post(move.url, content=move.content, headers=move.headers)

    def send_together(self, *moves):
        async def send():
            return await asyncio.gather(*map(self.send, moves))

        return asyncio.run(send())


class Move:
    """A legal move in a new match, which a test may spoil."""

    def __init__(self, **rights):
        self.player = PlayerFactory()
        self.match = MatchFactory(players=[self.player] * 2)
        self.url = f"http://testserver/api/v1/matches/{self.match.id}/moves/"
        self.use_token(**rights)
        self.choose()

    def use_token(self, player=None, **rights):
        token = issue_token(player or self.player, rights=Rights(**rights))[1]
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def choose(self):
        draft = event_store.read(self.match.id).draft()
        seat = draft.waiting_on[0]
        self.body = {"moves": draft.legal(seat)[:1], "decision": draft.state.decision(seat)}

    @property
    def content(self):
        return self.body if isinstance(self.body, bytes) else json.dumps(self.body).encode()

    @property
    def is_stored(self):
        return Event.objects.filter(match=self.match.id, seq__gt=self.match.state.version).exists()


@pytest.fixture
def site(real_commits, monkeypatch):
    """Makes a `Site`. Its threads must disconnect, or the database could not be dropped."""
    threads = ThreadPoolExecutor(gateway.THREADS)
    for module in (gateway, batches):
        monkeypatch.setattr(module, "ThreadPoolExecutor", lambda *_, **__: threads)
    yield Site
    each = threading.Barrier(gateway.THREADS)
    list(threads.map(lambda _: (each.wait(60), connections.close_all()), range(gateway.THREADS)))


def with_body(change):
    return lambda move, _: setattr(move, "body", change(move.body))


def with_header(name, value):
    return lambda move, _: move.headers.update({name: value})


def with_url(change):
    return lambda move, _: setattr(move, "url", change(move.url))


def with_settings(**values):
    return lambda _, stack: stack.enter_context(override_settings(**values))


def with_rates(**rates):
    return lambda _, stack: stack.enter_context(patch.dict(limits.PER_MINUTE, rates))


def as_guest(move, _):
    Player.objects.filter(pk=move.player.pk).update(is_guest=True)


def as_suspended(move, _):
    suspend(move.player, PlayerFactory(is_staff=True), reason="Rude", until=None)


def as_expired(move, _):
    Token.objects.filter(player=move.player).update(expires_at=timezone.now() - timedelta(days=1))


def as_retry(move, _):
    moving.play_moves(move.match.id, move.player, **move.body)


def for_another_match(move, _):
    move.use_token(scopes=Scope.PLAY, match=MatchFactory(players=[move.player] * 2).id)


WITH_KEY, WITH_ORIGIN = with_header("Idempotency-Key", "k"), with_header("Origin", "http://a.test")
UNDECIDED = with_body(lambda body: {"moves": body["moves"]})
MEMBERS_ONLY = with_settings(SPYHOP_ACCESS="members")
HTTPS_ONLY = with_settings(SECURE_SSL_REDIRECT=True, SECURE_HSTS_SECONDS=60)
IN_A_BATCH = {
    "usual": [],
    "no decision": [UNDECIDED],
    "moves left over": [with_body(lambda body: body | {"moves": body["moves"] * 9})],
    "a form's type": [with_header("Content-Type", "application/x-www-form-urlencoded")],
    "a key and a decision": [WITH_KEY],
    "any origin": [WITH_ORIGIN],
    "an origin that is not listed": [WITH_ORIGIN, with_settings(CORS_ALLOW_ALL_ORIGINS=False)],
    "https": [HTTPS_ONLY, with_url(lambda url: url.replace("http", "https", 1))],
    "no limits": [with_settings(SPYHOP_RATE_LIMIT=False)],
    "a member": [MEMBERS_ONLY],
    "a guest": [as_guest],
    "a token for the match": [lambda m, _: m.use_token(scopes=Scope.PLAY, match=m.match.id)],
}
BY_THE_VIEW = {
    "a query": (200, [with_url(lambda url: f"{url}?wait=1")]),
    "a key and no decision": (200, [WITH_KEY, UNDECIDED]),
    "one text": (200, [with_body(lambda body: body | {"moves": f" {body['moves'][0].upper()} "})]),
    "a padded decision": (
        200,
        [with_body(lambda body: body | {"decision": f"{body['decision']}\n"})],
    ),
    "no moves": (400, [with_body(lambda body: body | {"moves": []})]),
    "too long a list": (400, [with_body(lambda body: body | {"moves": body["moves"] * 51})]),
    "a retry": (200, [as_retry]),
    "http for https": (301, [HTTPS_ONLY, with_header("X-Forwarded-Proto", "http")]),
    "no body": (400, [with_body(lambda _: b"")]),
    "a key twice": (400, [with_body(lambda _: b'{"moves": ["path"], "moves": ["path"]}')]),
    "an unknown field": (400, [with_body(lambda body: body | {"seat": 0})]),
    "an unreadable move": (400, [with_body(lambda body: body | {"moves": ["fly"]})]),
    "no token": (401, [lambda move, _: move.headers.pop("Authorization")]),
    "revoked": (401, [lambda move, _: move.player.tokens.all().delete()]),
    "expired": (401, [as_expired]),
    "a guest among members": (401, [MEMBERS_ONLY, as_guest]),
    "suspended": (403, [as_suspended]),
    "a token that reads": (403, [lambda move, _: move.use_token(scopes=Scope.READ)]),
    "a token for another match": (403, [for_another_match]),
    "no seat": (403, [lambda move, _: move.use_token(PlayerFactory())]),
    "no such match": (404, [with_url(lambda url: url.replace("matches/", "matches/0"))]),
    "stale": (409, [with_body(lambda body: body | {"decision": "ffff"})]),
    "too many moves": (429, [with_rates(moves=0)]),
    "too many requests": (429, [with_rates(requests=0)]),
}


def answer_of_the_view(move):
    """What Django alone answers. Nothing is kept of it."""
    url = httpx.URL(move.url)
    with transaction.atomic():
        secure = url.scheme == "https"
        response = Client().generic(
            "POST", url.raw_path.decode(), move.content, secure=secure, headers=move.headers
        )
        transaction.set_rollback(True)
    headers = {name.lower(): value for name, value in response.items()}
    return response.status_code, headers, response.content


def test_the_gateway_answers_every_kind_of_move_as_the_view_does(site, days):
    cases = {name: (200, changes) for name, changes in IN_A_BATCH.items()} | BY_THE_VIEW
    for name, (status, changes) in cases.items():
        move = Move()
        with ExitStack() as stack:
            for change in changes:
                change(move, stack)
            with patch.object(limits, "_minute", limits._Minute()):
                expected = answer_of_the_view(move)
            with patch.object(limits, "_minute", limits._Minute()):
                [got] = (running := site()).send_together(move)

        assert (got.status_code, dict(got.headers), got.content) == expected, name
        assert (got.status_code, move.is_stored) == (status, status == 200), name
        assert bool(running.through_django) == (name in BY_THE_VIEW), name


@pytest.fixture
def commits(monkeypatch):
    """The ids that each write was asked to store."""
    made, write = [], appending.write

    def noted(appends, **how):
        made.append({append.id for append in appends})
        return write(appends, **how)

    monkeypatch.setattr(appending, "write", noted)
    return made


def as_one_batch(running, *moves):
    """Send moves so that they all wait for the same batch, and return a task for each."""
    steps = gateway._route_of("/api/v1/matches/x/moves/")[0].batch_steps
    running.transport.app._batcher_for(steps)._expected = len(moves)
    return [asyncio.create_task(running.send(move)) for move in moves]


def statuses_in_one_batch(running, *moves):
    async def send():
        return [(await one).status_code for one in as_one_batch(running, *moves)]

    return asyncio.run(send())


def test_moves_share_a_commit_and_two_in_one_match_are_played_once(site, commits):
    one, other, refused = Move(), Move(), Move(scopes=Scope.READ)
    commits.clear()

    assert statuses_in_one_batch(site(), one, refused, other, one) == [200, 403, 200, 200]
    assert commits == [{one.match.id, other.match.id}]


def test_a_move_whose_match_changes_before_the_commit_is_decided_again(site, monkeypatch):
    overtaken, neighbour, write = Move(), Move(), appending.write

    def late(appends, **how):
        monkeypatch.setattr(appending, "write", write)
        event_store.touch(Match.objects.filter(id=overtaken.match.id))
        return write(appends, **how)

    monkeypatch.setattr(appending, "write", late)

    assert statuses_in_one_batch(running := site(), overtaken, neighbour) == [200, 200]
    assert running.through_django == [overtaken.match.id] and overtaken.is_stored


def test_a_move_that_the_database_refuses_fails_alone(site):
    broken, neighbour = Move(), Move()
    Event.objects.create(match_id=broken.match.id, seq=broken.match.state.version + 1)

    assert statuses_in_one_batch(site(), broken, neighbour) == [500, 200]
    assert neighbour.is_stored


def test_a_move_is_not_played_again_when_its_commit_is_in_doubt(site, commits, monkeypatch):
    move, write = Move(), appending.write
    del move.body["decision"]
    commits.clear()

    def unacknowledged(appends, **how):
        write(appends, **how)
        raise OperationalError

    monkeypatch.setattr(appending, "write", unacknowledged)
    [answer] = site().send_together(move)

    assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
    assert (answer.headers["retry-after"], len(commits)) == ("1", 1)


def test_a_failed_wake_up_replays_no_move_and_stops_no_other_wake_up(site, monkeypatch):
    moves = Move(), Move()
    monkeypatch.setattr(wakeups, "publish", publish := Mock(side_effect=RuntimeError))

    assert statuses_in_one_batch(running := site(), *moves) == [200, 200]
    assert (running.through_django, publish.call_count) == ([], 2)


def test_a_sender_who_hangs_up_leaves_the_rest_of_the_batch_answered(site, monkeypatch):
    gone, neighbour, write = Move(), Move(), appending.write

    async def send():
        loop, (leaving, staying) = asyncio.get_running_loop(), as_one_batch(site(), gone, neighbour)

        def hanging_up(appends, **how):
            loop.call_soon_threadsafe(leaving.cancel)
            return write(appends, **how)

        monkeypatch.setattr(appending, "write", hanging_up)
        return (await asyncio.wait_for(staying, 60)).status_code, leaving.cancelled()

    assert asyncio.run(send()) == (200, True)


def test_a_slow_move_holds_up_neither_those_before_it_nor_those_after(site, monkeypatch):
    before, slow, after, go_on = Move(), Move(), Move(), threading.Event()
    prepare = moving.prepare_moves

    def stalling(stored, player, **body):
        assert stored.id != slow.match.id or go_on.wait(60)
        return prepare(stored, player, **body)

    async def send():
        first, second, third = as_one_batch(site(), before, slow, after)
        answers = [await first, await third]
        assert not second.done()
        go_on.set()
        return [answer.status_code for answer in (*answers, await second)]

    monkeypatch.setattr(moving, "prepare_moves", stalling)

    assert asyncio.run(send()) == [200] * 3


def test_a_locked_match_holds_up_no_other(site):
    locked, neighbour, is_locked, go_on = Move(), Move(), threading.Event(), threading.Event()

    def lock():
        with transaction.atomic():
            Match.objects.select_for_update().get(id=locked.match.id)
            is_locked.set()
            # SQLite has one lock for all matches, so there both moves wait for it.
            go_on.wait(60 if connection.vendor == "postgresql" else 0)
        connection.close()

    async def send():
        waiting, free = as_one_batch(site(), locked, neighbour)
        await free
        assert connection.vendor == "sqlite" or not waiting.done()
        go_on.set()
        return [(await one).status_code for one in (waiting, free)]

    threading.Thread(target=lock).start()
    is_locked.wait(60)

    assert asyncio.run(send()) == [200, 200]


def test_a_match_that_ends_in_a_batch_retires_its_seats_and_no_others(site):
    running, move, other = site(), Move(), Move()
    while running.send_together(move)[0].json()["status"] == "active":
        move.choose()

    assert not running.through_django
    assert set(Seat.objects.filter(is_live=True).values_list("match", flat=True)) == {
        other.match.id
    }
