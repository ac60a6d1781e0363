import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.urls import resolve

from accounts.callers import identify_caller
from accounts.credentials import issue_token
from config.server.gateway import THREADS
from config.server.request_pools import FairPool
from games.common.routes import RequestPool, options_of
from tests.games.mail.servers import Relay
from tests.service import Service, eventually


@pytest.mark.parametrize(
    ("path", "pool"),
    [
        ("/accounts/signup/", RequestPool.ACCOUNTS),
        ("/accounts/login/", RequestPool.ACCOUNTS),
        ("/settings/", RequestPool.ACCOUNTS),
        ("/games/free-willy/kit.pdf", RequestPool.EXPORTS),
        ("/api/v1/matches/abc/exports/ttsmod/", RequestPool.EXPORTS),
        ("/admin/matches/match/abc/mod.ttsmod", RequestPool.EXPORTS),
        ("/admin/tournaments/tournament/1/tables/", RequestPool.TOURNAMENTS),
        ("/api/v1/tournaments/1/start/", RequestPool.ROUNDS),
        ("/tournaments/1/", RequestPool.TOURNAMENTS),
        ("/api/v1/matches/abc/moves/", None),
        ("/matches/abc/move/", None),
        ("/healthz", None),
    ],
)
def test_slow_routes_are_in_a_pool_and_moves_are_not(path, pool):
    assert options_of(resolve(path).func).pool == pool


def test_a_player_has_one_share_however_many_tokens_and_cookies_they_send(ana, client):
    def behind(**headers):
        return identify_caller({"REMOTE_ADDR": "127.0.0.1", **headers})

    client.force_login(ana.player)
    session = f"sessionid={client.session.session_key}"

    assert {
        behind(HTTP_AUTHORIZATION=f"Bearer {ana.token}"),
        behind(HTTP_AUTHORIZATION=f"bearer  {issue_token(ana.player)[1]}"),
        behind(HTTP_COOKIE=f"junk=1; {session}", HTTP_AUTHORIZATION="Basic cHJveHk6cGFzcw=="),
    } == {ana.player.pk}
    assert {
        behind(HTTP_AUTHORIZATION="Bearer unknown"),
        behind(HTTP_COOKIE="sessionid=unknownsession"),
        behind(HTTP_COOKIE='sessionid="null\\000character"'),
    } == {"127.0.0.1"}


def test_a_caller_with_many_requests_holds_up_nobody_and_one_that_hangs_up_costs_nothing():
    may_finish, done = threading.Event(), []

    def work(name):
        if name == "ana 0":
            may_finish.wait(60)
        done.append(name)

    async def scenario():
        pool = FairPool(RequestPool.EXPORTS)
        anas = [
            asyncio.create_task(pool.run("ana", lambda n=n: work(f"ana {n}"))) for n in range(4)
        ]
        await asyncio.create_task(pool.run("ben", lambda: work("ben")))
        anas.pop(2).cancel()
        may_finish.set()
        await asyncio.gather(*anas)

    asyncio.run(scenario())

    assert done == ["ben", "ana 0", "ana 1", "ana 3"]


@pytest.mark.any_database
def test_a_move_is_answered_while_more_sign_ups_than_threads_wait_on_the_mail_server(tmp_path):
    relay = Relay().start()
    relay.hangs = True

    def sign_up(number):
        with httpx.Client(base_url=site.url, timeout=60, trust_env=False, verify=False) as browser:
            browser.get("/accounts/signup/")
            form = {"username": f"new{number}", "email": f"new{number}@example.org"}
            form |= {"password1": "a b c d e", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
            browser.post("/accounts/signup/", data=form)

    with (
        Service(tmp_path, is_migrated=True, EMAIL_URL=relay.url) as site,
        ThreadPoolExecutor(THREADS + 1) as newcomers,
    ):
        name, _, token = site.start().add_player()
        api = site.client(token)
        match = api.post("matches/", json={"game": "free-willy", "seats": [name, name]}).json()
        signing_up = [newcomers.submit(sign_up, number) for number in range(THREADS + 1)]
        eventually(lambda: len(relay.unacknowledged) > THREADS)

        move = match["you"]["legal_moves"][0]["move"]
        api.post(f"matches/{match['id']}/moves/", json={"moves": [move]}).raise_for_status()

        assert not any(one.done() for one in signing_up)
        relay.close()
