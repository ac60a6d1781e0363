"""A full disk refuses a move, says why, and corrupts nothing."""

import contextlib
import gzip

import httpx
import pytest

from tests.deployment.disks import SmallDisk
from tests.deployment.servers import Postgres
from tests.service import SPYHOP, Service, eventually

pytestmark = pytest.mark.own_servers


@pytest.fixture(params=["sqlite", "postgres"])
def site(request, tmp_path):
    with contextlib.ExitStack() as held:
        disk = held.enter_context(SmallDisk())
        is_embedded = request.param == "sqlite"
        url = "" if is_embedded else held.enter_context(Postgres(disk=disk)).url
        site = held.enter_context(
            Service(
                tmp_path,
                [*disk.prefix, *SPYHOP],
                SPYHOP_HOME=str(disk.folder / "home"),
                DATABASE_URL=url,
                REDIS_URL="",
                SPYHOP_METRICS_TOKEN="tests-own",
            )
        )
        site.disk = disk
        yield site.start()


def next_move(match):
    you = match["you"]
    return {"moves": [you["legal_moves"][0]["move"]], "decision": you["decision"]}


def play_until_refused(site, client, matches):
    """A database has some room of its own, so the first few moves may still be stored."""
    while unfinished := [match for match in matches.values() if match["status"] == "active"]:
        site.disk.fill()
        for match in unfinished:
            answer = client.post(f"matches/{match['id']}/moves/", json=next_move(match))
            if answer.status_code != 200:
                return match, answer
            matches[match["id"]] = answer.json()
    raise AssertionError("No move was refused.")


def test_a_full_disk_refuses_the_move_and_play_goes_on_once_there_is_room(site):
    name, _, token = site.add_player()
    client, body = site.client(token), {"game": "free-willy", "seats": [name] * 4}
    made = [client.post("matches/", json=body).json() for _ in range(30)]
    matches = {match["id"]: match for match in made}
    backup = site.disk.folder / "nightly.backup"
    last_night = gzip.compress(b'{"spyhop_backup":1}')
    (site.disk.from_outside / backup.name).write_bytes(last_night)

    match, refusal = play_until_refused(site, client, matches)

    assert (refusal.status_code, refusal.json()["code"]) == (503, "disk_full")
    assert "disk is full" in refusal.json()["detail"] and refusal.headers["Retry-After"]
    for one in matches.values():
        assert client.get(f"matches/{one['id']}/").json()["version"] == one["version"]
    site.disk.fill()
    metrics = {"Authorization": "Bearer tests-own"}
    assert "heartbeat_age" in client.get(f"{site.url}/metrics", headers=metrics).text
    failed = site.run("backup", backup)
    assert failed.stderr == f"spyhop backup: {backup}: No space left on device\n"
    assert (site.disk.from_outside / backup.name).read_bytes() == last_night

    site.disk.make_room()

    again = client.post(f"matches/{match['id']}/moves/", json=next_move(match))
    assert again.json()["version"] > match["version"]
    bots = client.post("matches/", json={"game": "free-willy", "seats": ["bot:casual"] * 2}).json()
    eventually(lambda: client.get(f"matches/{bots['id']}/").json()["version"] > bots["version"])
    eventually(lambda: httpx.get(f"{site.url}/readyz", trust_env=False).status_code == 200)
    assert site.run("rebuild", "--check").returncode == 0
    site.stop()
    assert not list(site.disk.from_outside.glob("*.part"))
    assert "Traceback" not in site.log
