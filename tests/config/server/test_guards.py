"""A site behind an HTTPS proxy, with its limits on: what it refuses, logs and measures."""

import contextlib
import json
import logging
import re
import socket

import httpx
import pytest

from config.operations.logs import Formatter
from config.server.holds import MAX_WAITING_EACH
from games.common.limits import PER_MINUTE
from tests.factories import MatchFactory
from tests.service import Service, eventually

SETTINGS = {
    "SPYHOP_URL": "https://club.test",
    "SPYHOP_PROXIES": "1",
    "SPYHOP_LOG_FORMAT": "json",
    "SPYHOP_LOG_REQUESTS": "on",
    "SPYHOP_METRICS_TOKEN": "for-prometheus",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("guarded"), is_migrated=True, **SETTINGS) as running:
        running.name, running.link, running.token = running.start().add_player()
        yield running


def get(site, path, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return httpx.get(site.url + path, headers=named, trust_env=False)


def logged(site):
    return [json.loads(line) for line in site.log.splitlines() if line.startswith("{")]


@pytest.mark.any_database
def test_behind_https_the_deployment_check_is_clean_and_plain_http_is_sent_on(site):
    done = site.run("check", "--deploy", "--fail-level", "WARNING")

    assert done.returncode == 0, done.stderr
    assert "max-age=" in get(site, "/").headers["Strict-Transport-Security"]
    assert (
        get(site, "/x?y", X_Forwarded_Proto="http").headers["Location"] == "https://club.test/x?y"
    )


def test_the_client_is_whom_the_proxy_names_and_not_whom_the_client_does(site):
    get(site, "/who/", X_Forwarded_For="192.0.2.1, 198.51.100.7")

    [line] = eventually(lambda: [line for line in logged(site) if line.get("path") == "/who/"])
    assert (line["address"], line["status"], line["level"]) == ("198.51.100.7", 404, "INFO")


def test_no_token_or_link_reaches_the_log(site):
    get(site, site.link.removeprefix("https://club.test"), Authorization=f"Bearer {site.token}")
    get(site, "/unsubscribe/n1.Some-Signed_Key/")

    eventually(lambda: "/unsubscribe/.../" in site.log)
    assert "/sign-in/.../" in site.log
    assert not any(secret in site.log for secret in (site.link[-30:], site.token, "Signed_Key"))


@pytest.mark.parametrize("as_json", [True, False])
def test_an_error_is_logged_with_its_place_and_kind_but_not_its_words(as_json):
    hand = "harpoon"
    try:
        raise KeyError(hand)
    except KeyError as error:
        fault = (KeyError, error, error.__traceback__)
        record = logging.LogRecord("x", logging.ERROR, "", 0, "Task raised: %r", (error,), fault)

    line = Formatter(as_json=as_json).format(record)

    assert "KeyError" in line and "test_guards.py" in line and hand not in line


def test_metrics_need_their_token_and_count_moves_and_backlogs(site):
    api = site.client(site.token)
    match = api.post("matches/", json={"game": "free-willy", "seats": [site.name] * 2}).json()
    for _ in range(2):
        move = match["you"]["legal_moves"][0]["move"]
        match = api.post(f"matches/{match['id']}/moves/", json={"moves": [move]}).json()

    text = get(site, "/metrics", Authorization="Bearer for-prometheus").text

    assert get(site, "/metrics", Authorization="Bearer guess").status_code == 401
    assert "\nspyhop_move_seconds_count 2.0\n" in text
    assert len(re.findall(r"(?m)^spyhop_oldest_\w+_seconds [\d.]+$", text)) == 4


def test_one_caller_can_hold_only_so_many_streams(site):
    body = {"game": "free-willy", "seats": ["open"] * 2}
    path = site.client(site.token).post("matches/", json=body).headers["Location"] + "stream/"
    with contextlib.ExitStack() as held:

        def stream(address):
            link = held.enter_context(socket.create_connection(("127.0.0.1", site.port), 60))
            link.sendall(
                f"GET {path} HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: {address}\r\n\r\n".encode()
            )
            return link.recv(2000).lower()

        # Each web process counts on its own, and there may be two.
        answers = (stream(f"2001:db8::{n:x}") for n in range(2 * MAX_WAITING_EACH + 1))
        count, refusal = next((n, one) for n, one in enumerate(answers) if b" 200 " not in one[:15])

        assert count >= MAX_WAITING_EACH and b" 429 " in refusal and b"retry-after: " in refusal
        assert b" 200 " in stream("203.0.113.9")
    eventually(
        lambda: (
            get(
                site,
                path.replace("stream/", "events/?after=9&wait=0.01"),
                X_Forwarded_For="2001:db8::1",
            ).status_code
            == 200
        )
    )


@pytest.mark.parametrize("path", ["/api/v1/matches/", "/admin/tournaments/tournament/1/import/"])
def test_an_oversized_body_is_refused_before_it_is_sent(site, path):
    with socket.create_connection(("127.0.0.1", site.port), 60) as link:
        link.sendall(f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: 5000000\r\n\r\n".encode())

        assert b" 413 " in link.recv(100)


@pytest.fixture
def limited(settings, days):
    settings.SPYHOP_RATE_LIMIT, settings.ACCOUNT_RATE_LIMITS = True, {}


@pytest.mark.parametrize(
    ("path", "form", "allowed"),
    [
        ("/accounts/login/", {"login": "ana", "password": "guess"}, 5),
        ("/accounts/signup/", {"username": "!"}, 20),
    ],
)
def test_signing_in_and_up_are_limited(limited, client, ana, path, form, allowed):
    *first, last = (client.post(path, form) for _ in range(allowed + 1))

    assert {answer.status_code for answer in first} == {200}
    assert (last.status_code, last["Retry-After"]) == (429, "300")


@pytest.mark.parametrize("what", ["guests", "moves", "messages", "exports"])
def test_each_rate_answers_429_with_when_to_come_back(limited, monkeypatch, client, ana, ben, what):
    here = f"matches/{MatchFactory(players=[ana.player, ben.player]).id}/"
    monkeypatch.setitem(PER_MINUTE, what, 0)

    answer = {
        "guests": lambda: client.post("/games/free-willy/play/"),
        "moves": lambda: ana.send("POST", here + "moves/", {"moves": ["path"]}),
        "messages": lambda: ana.send("POST", here + "talk/", {"text": "Hi"}),
        "exports": lambda: ana.send("GET", here + "exports/tts/"),
    }[what]()

    assert (answer.status_code, answer["Retry-After"]) == (429, "60")


def test_the_gauges_give_the_age_of_what_waits(days, settings, client):
    settings.SPYHOP_METRICS_TOKEN = "t"
    MatchFactory(players=["bot:random"] * 2)
    days.skip(90)

    text = client.get("/metrics", headers={"Authorization": "Bearer t"}).text

    assert "spyhop_oldest_due_bot_turn_seconds 90.0" in text
    assert "spyhop_oldest_due_mail_seconds 0.0" in text
