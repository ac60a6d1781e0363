"""The real server, worker and broker, over real connections."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import UTC, datetime, timedelta

import httpx
import pytest


@pytest.fixture(scope="module")
def accounts(service):
    return [service.add_player() for _ in range(3)]


@pytest.fixture
def hunt(service, accounts):
    """A match's route, and its three players' clients. The Whale is to start."""
    clients = [service.client(token) for *_, token in accounts]
    body = {"game": "white-whale", "seats": [name for name, *_ in accounts]}
    here = f"matches/{clients[0].post('matches/', json=body).json()['id']}/"
    for client in clients[1:]:
        client.post(here + "join/").raise_for_status()
    yield here, *clients
    clients[0].post(here + "resign/")


def test_the_first_start_says_where_it_is_and_how_to_get_a_token(service, accounts):
    assert f"Spyhop is serving at {service.url}/" in service.log
    assert "adduser" in service.log
    assert accounts[0][1].startswith(f"{service.url}/sign-in/")


def test_many_long_polls_hold_without_blocking_a_move_and_all_wake(service, hunt):
    here, whale, *_ = hunt
    version, watcher = whale.get(here).json()["version"], service.client()
    assert watcher.get(f"{here}events/?after={version}&wait=0.2").json()["results"] == []

    with ThreadPoolExecutor(40) as threads:
        route = f"{here}events/?after={version}&wait=30"
        polls = [threads.submit(watcher.get, route) for _ in range(40)]
        assert not wait(polls, timeout=1).done
        whale.post(here + "moves/", json={"moves": ["start a1"]}).raise_for_status()

        assert {poll.result().json()["results"][0]["seq"] for poll in polls} == {version + 1}


def test_the_inbox_holds_until_something_is_new(hunt):
    here, whale, boat, _ = hunt

    with ThreadPoolExecutor() as threads:
        whales, boats = (
            threads.submit(c.get, f"inbox/?wait={s}&after={c.get('inbox/').json()['cursor']}")
            for c, s in ((whale, 4), (boat, 30))
        )
        assert not wait([whales, boats], timeout=0.5).done
        whale.post(here + "moves/", json={"moves": ["start a1"]})

        assert [match["waiting_on"] for match in boats.result().json()["results"]] == [[1]]
        assert whales.result().status_code == 200


def test_the_stream_follows_a_match_live_and_ends_with_it(service, hunt):
    here, whale, *_ = hunt
    version, seen = whale.get(here).json()["version"], []

    with service.client().stream("GET", here + "stream/", headers={"Last-Event-ID": "2"}) as stream:
        for line in stream.iter_lines():
            if line.startswith("data: "):
                seen.append(json.loads(line.removeprefix("data: ")))
                if seen[-1]["seq"] == version:
                    whale.post(here + "moves/", json={"moves": ["start a1"]})
                elif seen[-1]["type"] == "turn.began":
                    whale.post(here + "resign/")

    assert [event["seq"] for event in seen] == list(range(3, len(seen) + 3))
    assert seen[-1]["type"] == "match.finished"


@pytest.mark.slow
def test_a_suspension_ends_an_open_stream_and_long_poll_on_which_nothing_happens(service, hunt):
    here, whale, *_ = hunt
    (name, _, token), (_, link, _) = service.add_player(), service.add_player(None, "--admin")
    player, admin, page = service.client(token), service.client(), "/admin/accounts/suspension/add/"
    admin.post(link)
    form = {"player": name, "reason": "Rude", "length": "1"}
    form["csrfmiddlewaretoken"] = admin.get(service.url + page).cookies["csrftoken"]
    route = f"{here}events/?after={whale.get(here).json()['version']}&wait=30"

    with ThreadPoolExecutor(1) as threads, player.stream("GET", here + "stream/") as stream:
        poll = threads.submit(player.get, route)
        assert not wait([poll], timeout=0.3).done
        admin.post(service.url + page, data=form)
        # A stream that was left open would send this in the end.
        assert not any("still here" in line for line in stream.iter_lines())

    assert poll.result().json()["code"] == "account_suspended"


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["revoked", "expired"])
def test_a_token_that_ends_takes_its_open_stream_and_long_poll_with_it(service, hunt, ending):
    here, whale, *_ = hunt
    route = f"{here}events/?after={whale.get(here).json()['version']}&wait=30"
    end = datetime.now(UTC) + timedelta(seconds=1.5 if ending == "expired" else 600)
    made = whale.post("me/tokens/", json={"expires_at": end.isoformat()}).json()
    client = service.client(made["token"])

    with ThreadPoolExecutor(1) as threads, client.stream("GET", here + "stream/") as stream:
        poll = threads.submit(client.get, route)
        if ending == "revoked":
            assert not wait([poll], timeout=0.3).done
            whale.delete(f"me/tokens/{made['id']}/")
        assert not any("still here" in line for line in stream.iter_lines())

    assert poll.result().status_code == 401 and ending in poll.result().json()["detail"]


def test_a_body_that_is_too_large_is_refused_whether_or_not_it_says_so(hunt):
    here, whale, *_ = hunt

    for content in (b" " * 70_000, iter([b" " * 35_000] * 2)):
        refused = whale.post(here + "moves/", content=content)
        assert refused.headers["Connection"] == "close"
        assert (refused.status_code, refused.json()["code"]) == (413, "too_large")
    chunked = whale.post(here + "moves/", content=iter([b'{"moves": ', b'["start a1"]}']))
    assert chunked.json()["played"] == ["start a1"]


@pytest.mark.parametrize(
    ("target", "headers"),
    [
        (b"/api/v1/matches/%ff%00/", b"Host: x"),
        (b"/api/v1/matches/?player=%00%ff", b"Host: x"),
        (b"/api/v1/matches/?" + b"a&" * 2000, b"Host: x"),
        (b"/api/v1/games/free-willy/exports/tts/", b"Host: not a host"),
        (b"/api/v1/inbox/", b"Host: x\r\nAuthorization: Bearer \xff\r\nCookie: \xff=;;"),
        (b"/api/v1/inbox/", b"Host: x\r\nContent-Type: a/b; c*=nonsense''%ff; charset=\xff"),
        (b"/api/v1/inbox/?a=%41", b"Host: x\r\nContent-Type: a/b; charset=rot13"),
    ],
    ids=range(7),
)
def test_a_malformed_request_gets_a_4xx_with_a_code(service, target, headers):
    with socket.create_connection(("127.0.0.1", service.port)) as link:
        link.sendall(b"GET %s HTTP/1.1\r\n%s\r\nConnection: close\r\n\r\n" % (target, headers))
        answer = link.makefile("rb").read()

    assert answer.startswith(b"HTTP/1.1 4")
    assert b'"code"' in answer


def test_the_lobby_links_to_matches_and_static_files_are_served(service, hunt):
    with httpx.Client(base_url=service.url, trust_env=False) as browser:
        assert f"/{hunt[0]}" in browser.get("/").text
        assert browser.get("/static/web/icon.svg").status_code == 200


def test_a_second_service_cannot_take_the_port(service):
    refused = service.run("serve", "--port", service.port)

    assert refused.returncode == 1
    assert refused.stderr.startswith(f"spyhop serve: Cannot listen on 127.0.0.1:{service.port}")
