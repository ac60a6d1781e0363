"""Presses that reach a real service while the first is still running."""

import asyncio
import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from config.server.gateway import THREADS
from tests.games.mail.servers import Relay
from tests.games.web.double_submit.forms import read_form
from tests.service import Service, eventually

PRESSES = 2 * THREADS


class SlowRelay(Relay):
    """It acknowledges no mail until it is let go."""

    def __init__(self):
        super().__init__()
        self.let_go = threading.Event()

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        answer = await super().handle_DATA(server, session, envelope)
        await asyncio.to_thread(self.let_go.wait, 60)
        return answer


@pytest.fixture(scope="module")
def relay():
    with contextlib.closing(SlowRelay().start()) as running:
        yield running


@pytest.fixture(scope="module")
def site(tmp_path_factory, relay):
    settings = {"EMAIL_URL": relay.url, "SPYHOP_RATE_LIMIT": "on"}
    with Service(tmp_path_factory.mktemp("presses"), is_migrated=True, **settings) as running:
        yield running.start()
        assert "Traceback" not in running.log


def browser_at(site, cookies=None):
    client = httpx.Client(
        base_url=site.url, cookies=cookies, timeout=60, trust_env=False, verify=False
    )
    return site.enter_context(client)


def outcome(answer):
    return answer.status_code, answer.headers.get("Location"), answer.cookies.get("sessionid")


def test_presses_at_the_same_instant_make_one_guest_and_one_match(site):
    browser = browser_at(site)
    action, data = read_form("/", browser.get("/").text, "Play a bot now", {})
    twins = [browser_at(site, browser.cookies) for _ in range(PRESSES)]

    with ThreadPoolExecutor(PRESSES) as threads:
        answers = list(threads.map(lambda twin: twin.post(action, data=data), twins))

    [(status, table, session)] = set(map(outcome, answers))
    [match] = site.client().get("matches/").json()["results"]
    assert (status, table, bool(session)) == (302, f"/matches/{match['id']}/", True)


def test_repeats_wait_for_a_slow_first_press_and_hold_no_thread(site, relay):
    guest, page = browser_at(site), "/accounts/signup/"
    action, data = read_form("/", guest.get("/").text, "Play a bot now", {})
    guest.post(action, data=data)
    fields = {"email": "dot@example.org", "password": "tall ships at sea"}
    action, data = read_form(page, guest.get(page).text, "Keep it", fields)
    # The gateway queues one caller's requests in turn. Another cookie puts each beside the first.
    twins = [browser_at(site, {**guest.cookies, "tab": str(n)}) for n in range(PRESSES)]
    sent = []

    def press(twin):
        def trace(event, _):
            if event == "http11.send_request_body.complete":
                sent.append(twin)

        return twin.post(action, data=data, extensions={"trace": trace})

    with ThreadPoolExecutor(PRESSES) as threads:
        pressing = [threads.submit(press, twin) for twin in twins]
        eventually(lambda: relay.taken and len(sent) == PRESSES)
        for other_page in ("/", "/accounts/login/"):
            assert browser_at(site).get(other_page).status_code == 200
        assert not any(one.done() for one in pressing)
        relay.let_go.set()

    [(status, then, session)] = {outcome(one.result()) for one in pressing}
    assert (status, then, len(relay.taken)) == (302, "/accounts/confirm-email/", 1)
    assert browser_at(site, {"sessionid": session}).get("/settings/").status_code == 200
