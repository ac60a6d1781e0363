"""What a busy neighbour does, within every limit. Each load runs until its block ends."""

import asyncio
import contextlib
import itertools
import json
import re
import threading
import time
from functools import partial

import httpx

from tests.games.mail.servers import Relay
from tests.service import eventually

MATCHES, ENTRANTS, AT_ONCE, MAIL_SECONDS = 200, 1000, 4, 8
# A load that has no end of its own is kept up for this long.
SECONDS = 20


class SlowRelay(Relay):
    """A mail server that takes its time over a sign-up's mail."""

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if envelope.rcpt_tos[0].startswith("newcomer"):
            await asyncio.sleep(MAIL_SECONDS)
        self.taken.append(envelope.rcpt_tos)
        return "250 OK"


class Browser(httpx.Client):
    def __init__(self, site):
        super().__init__(base_url=site.url, timeout=300, trust_env=False, verify=False)

    def submit(self, page, **fields):
        if shown := re.search(r'name="shown" value="([^"]+)"', self.get(page).text):
            fields["shown"] = shown[1]
        fields["csrfmiddlewaretoken"] = self.cookies.get("csrftoken", "")
        response = self.post(page, data=fields)
        assert response.status_code == 302, (page, response.status_code)


@contextlib.contextmanager
def matches(site, seats):
    name, _, token = site.add_player()
    api = site.client(token)
    body = {"game": "white-whale", "seats": [seat or name for seat in seats]}
    made = [api.post("matches/", json=body).raise_for_status().json() for _ in range(MATCHES)]
    time.sleep(SECONDS)
    yield
    # A match that has ended by now answers 409.
    for match in made:
        assert api.post(f"matches/{match['id']}/cancel/").status_code in (200, 409)


@contextlib.contextmanager
def repeating(request):
    """Keep some requests open at once. Cancelling is to ask for no more."""
    is_cancelled, numbers, failures = threading.Event(), itertools.count(), []

    def repeat():
        try:
            while not is_cancelled.is_set():
                request(next(numbers))
        except Exception as failure:
            failures.append(failure)

    threads = [threading.Thread(target=repeat) for _ in range(AT_ONCE)]
    for thread in threads:
        thread.start()
    time.sleep(SECONDS)
    yield
    is_cancelled.set()
    for thread in threads:
        thread.join()
    assert not failures, failures


def downloads(site):
    """Four players fetch mods and kits, of boards that have never been drawn while any is left."""
    apis = [site.client(site.add_player()[2]) for _ in range(AT_ONCE)]

    def download(number):
        options = json.dumps({"radius": 8 - number % 6, "hit_points": 1 + number % 40})
        route = f"games/white-whale/exports/{'pdf' if number % 5 == 4 else 'ttsmod'}/"
        apis[number % AT_ONCE].get(route, params={"options": options}).raise_for_status()

    return repeating(download)


def sign_ups(site):
    def sign_up(number):
        name = f"newcomer{number}"
        with Browser(site) as browser:
            details = {"username": name, "email": f"{name}@example.org", "password1": "a b c d e"}
            browser.submit("/accounts/signup/", **details)

    return repeating(sign_up)


class Tournament:
    """One round for 1,000 people who are entered by address, and never move."""

    def __init__(self, site):
        _, link, token = site.add_player(None, "--organiser")
        self.api, self.browser = site.client(token), site.enter_context(Browser(site))
        self.api.timeout = 300
        self.browser.submit(link[link.index("/sign-in/") :])

    def press(self, button):
        self.browser.submit(f"/admin/tournaments/tournament/{self.id}/tables/", do=button)
        eventually(self.has_no_work, 600)

    def has_no_work(self):
        time.sleep(1)
        return not self.api.get(f"tournaments/{self.id}/jobs/").json()["results"]

    @contextlib.contextmanager
    def starting(self, _site):
        entrants = [f"entrant{number}@example.org" for number in range(ENTRANTS)]
        body = {"name": "Open", "game": "free-willy", "rounds": 1, "entrants": entrants}
        made = self.api.post("tournaments/", json=body | {"auto_advance": False})
        self.id = made.raise_for_status().json()["id"]
        self.api.post(f"tournaments/{self.id}/start/").raise_for_status()
        eventually(self.has_no_work, 600)
        yield

    @contextlib.contextmanager
    def nudging(self, _site):
        self.press("nudge")
        time.sleep(SECONDS)
        yield

    @contextlib.contextmanager
    def ending(self, _site):
        def is_played_out():
            time.sleep(2)
            return self.api.post(f"tournaments/{self.id}/advance/").status_code == 200

        self.press("adjudicate")
        eventually(is_played_out, 900)
        yield


def of(site):
    """Each load by name, and whether it can be cancelled."""
    expert, casual, tournament = "bot:expert", "bot:casual", Tournament(site)
    return {
        "nobody": (lambda _: repeating(lambda _: time.sleep(1)), False),
        "experts": (partial(matches, seats=[expert] * 3), True),
        "experts-with-a-person": (partial(matches, seats=[expert, expert, expert, None]), True),
        "casual-bots": (partial(matches, seats=[casual] * 4), True),
        "downloads": (downloads, True),
        "sign-ups": (sign_ups, True),
        "starting": (tournament.starting, False),
        "nudging": (tournament.nudging, False),
        "ending": (tournament.ending, True),
    }
