"""What a host installs Spyhop for, on a `Service` or a `Stack`, with the default limits."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx

from games.titles import TITLES
from tests import installed
from tests.deployment.players import Caller
from tests.exports.tts.checker.check_save import faults
from tests.games.mail.servers import send
from tests.service import ROOT, eventually


def do_the_main_job(site, relay, smtp_port, folder):
    """Add a player, and see bots move, a clock run out and a reply by mail played."""
    added = site.run("adduser", "ana", "--email", "ana@example.org")
    link, token = added.stdout.splitlines()[-2:]
    for address in (link, f"{site.url}/", f"{site.url}/static/web/icon.svg"):
        httpx.get(address, trust_env=False).raise_for_status()
    with Caller(site.url, token) as api, ThreadPoolExecutor() as threads:
        api.send("PATCH", "me/mail/", {"notices": "none"}).raise_for_status()
        assert "/api/v1/matches/" in api.get("schema/")["paths"]
        race = {"game": "free-willy", "seats": ["bot:expert", "ana"], "clock": {"turn_seconds": 5}}
        timed = f"matches/{api.post('matches/', race)['id']}/"
        played = [threads.submit(_play_bots, site, token, game, folder) for game in TITLES]
        _play_by_mail(api, relay, smtp_port)
        eventually(lambda: _has_event(api, timed, "move.played", seat=0))
        eventually(lambda: _has_event(api, timed, "turn.timed-out", seat=1))
        for match in played:
            match.result()
    return token


def _play_bots(site, token, game, folder):
    command = [*installed.PYTHON, ROOT / "examples/player.py", token, game, site.url]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL, timeout=300)
    assert site.run("verify", folder / f"{game}-record.json").returncode == 0
    save = json.loads((folder / f"{game}-save.json").read_text())
    assert list(faults(save)) == []
    board = httpx.get(save["ObjectStates"][0]["CustomImage"]["ImageURL"], trust_env=False)
    assert board.content.startswith(b"\x89PNG")


def _play_by_mail(api, relay, smtp_port):
    match = api.post(
        "matches/", {"game": "free-willy", "seats": ["gran@example.org", "bot:casual"]}
    )
    send(smtp_port, relay.next().reply("join"))
    notice = eventually(lambda: (letter := relay.next()).choices and letter)
    here = f"matches/{match['id']}/"
    version = api.get(here)["version"]

    send(smtp_port, notice.reply(notice.choices[0]))

    first, *_ = eventually(lambda: list(api.every(f"{here}events/?after={version}")))
    assert (first["seat"], first["data"]) == (0, {"move": notice.choices[0]})


def _has_event(api, here, kind, seat):
    return any((e["type"], e["seat"]) == (kind, seat) for e in api.every(here + "events/"))
