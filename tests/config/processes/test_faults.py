"""Processes die and brokers fail; nothing acknowledged is lost."""

import contextlib
import os
import socket
import sys
import threading
from pathlib import Path

import httpx
import pytest

from tests.service import Service, eventually, is_alive

BOTS_ONLY = {"game": "white-whale", "seats": ["bot:random"] * 3, "options": {"round_limit": 12}}


@pytest.fixture
def site(tmp_path):
    with Service(tmp_path, is_migrated=True) as site:
        yield site


def race_until_cut_off(client, name, acknowledged):
    with contextlib.suppress(httpx.TransportError):
        while True:
            match = client.post("matches/", json={"game": "free-willy", "seats": [name] * 2}).json()
            while match["status"] == "active":
                version, move = match["version"], match["you"]["legal_moves"][-1]["move"]
                match = client.post(f"matches/{match['id']}/moves/", json={"moves": [move]}).json()
                acknowledged.append((match["id"], version, match["played"][0]))


def is_finished(client, match):
    return client.get(f"matches/{match['id']}/").json()["status"] == "finished"


def test_after_killing_every_process_each_acknowledged_move_is_there_and_bots_go_on(site):
    name, _, token = site.start().add_player()
    client, acknowledged = site.client(token), []
    racers = [
        threading.Thread(target=race_until_cut_off, args=(site.client(token), name, acknowledged))
        for _ in range(4)
    ]
    for racer in racers:
        racer.start()
    eventually(lambda: len(acknowledged) > 40)
    assert site.run("rebuild", "--check").returncode == 0
    hunts = [client.post("matches/", json=BOTS_ONLY).json() for _ in range(4)]
    eventually(lambda: client.get(f"matches/{hunts[0]['id']}/").json()["version"] > 12)
    assert not all(is_finished(client, hunt) for hunt in hunts)

    site.kill_everything()
    for racer in racers:
        racer.join()
    client = site.start().client(token)

    streams = {
        match_id: client.get(f"matches/{match_id}/events/").json()["results"]
        for match_id in {match_id for match_id, *_ in acknowledged}
    }
    assert all(streams[id][version]["data"]["move"] == move for id, version, move in acknowledged)
    eventually(lambda: all(is_finished(client, hunt) for hunt in hunts), seconds=180)
    assert site.run("rebuild", "--check").returncode == 0


@pytest.mark.any_database
def test_children_that_die_are_started_again_and_sigterm_stops_them_all(site):
    client = site.start().client(site.add_player()[2])
    first = site.all_processes()
    for child in first[0].children():
        child.kill()
    eventually(lambda: site.log.count("Starting it again") == 3)
    eventually(lambda: not any(map(is_alive, first[1:])) and site.is_healthy())

    match = client.post("matches/", json={"game": "free-willy", "seats": ["bot:casual"] * 2}).json()
    eventually(lambda: is_finished(client, match))
    open_match = client.post("matches/", json={"game": "free-willy", "seats": ["open"] * 2}).json()
    processes = site.processes()
    with client.stream("GET", f"matches/{open_match['id']}/stream/"):
        site.stop()

    assert site.process.returncode == 0
    eventually(lambda: not any(map(is_alive, processes)))


@pytest.mark.any_database
def test_serve_says_which_child_keeps_dying_and_why_and_tries_until_it_is_mended(site, tmp_path):
    # As if a module that only the workers import were missing.
    broken = tmp_path / "modules" / "sitecustomize.py"
    broken.parent.mkdir()
    broken.write_text("import sys; sys.modules['celery.apps.worker'] = None")
    site.env["PYTHONPATH"] = str(broken.parent)
    client = site.start().client(site.add_player()[2])

    eventually(
        lambda: "The bots process keeps dying (3 times in a row), so no bot moves" in site.log
    )
    assert "ModuleNotFoundError" in site.log and "web process" not in site.log

    broken.unlink()
    match = client.post("matches/", json={"game": "free-willy", "seats": ["bot:casual"] * 2}).json()
    eventually(lambda: client.get(f"matches/{match['id']}/").json()["version"] > match["version"])


def test_the_sweep_plays_a_turn_whose_nudge_was_lost_and_leaves_no_file_behind(site):
    script = (
        "from unittest.mock import patch\n"
        "from tests.factories import MatchFactory\n"
        "with patch('games.matches.live.wakeups.publish') as lost:\n"
        "    print(MatchFactory(players=['bot:random'] * 2).id)\n"
        "assert lost.called"
    )
    made = site.start().run("shell", "--verbosity=0", "--command", script)
    assert made.returncode == 0, made.stderr

    eventually(lambda: is_finished(site.client(), {"id": made.stdout.strip()}))
    assert not list(site.home.glob("celerybeat*"))


def test_no_child_outlives_a_killed_serve(site):
    processes = site.start().all_processes()
    # On Windows, a thread that waits on standard input would hang its process.
    if sys.platform == "linux":
        inputs = {Path(f"/proc/{child.pid}/fd/0").readlink() for child in processes[0].children()}
        assert inputs == {Path(os.devnull)}

    site.process.kill()
    site.process.wait()

    eventually(lambda: not any(map(is_alive, processes)))
    assert len(processes) >= 5


def test_with_redis_down_moves_are_accepted_and_listeners_still_wake(tmp_path):
    # Bound but not listening: a port of our own that refuses every connection.
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        with Service(
            tmp_path, is_migrated=True, REDIS_URL=f"redis://127.0.0.1:{dead.getsockname()[1]}"
        ) as site:
            name, _, token = site.start().add_player()
            client = site.client(token)
            body = {"game": "white-whale", "seats": [name, "bot:casual", "bot:casual"]}
            match = client.post("matches/", json=body).json()
            here = f"matches/{match['id']}/"
            move = {"json": {"moves": ["start a1"]}}
            mover = threading.Timer(0.5, site.client(token).post, [here + "moves/"], move)
            mover.start()

            # A listener that was never woken would get the move too, when its wait ran out.
            held = client.get(f"{here}events/?after={match['version']}&wait=30", timeout=25)
            mover.join()

            assert held.json()["results"][0]["data"] == {"move": "start a1"}
            eventually(
                lambda: "The broker cannot be reached" in site.log or "Cannot connect" in site.log
            )
