import re
import subprocess
import sys
import time

import httpx
import pytest

from tests.service import ROOT, Service, eventually

pytestmark = pytest.mark.any_database


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """A service that may post to the webhook bot, which listens on loopback."""
    home = tmp_path_factory.mktemp("service")
    with Service(home, is_migrated=True, SPYHOP_WEBHOOK_NETWORKS="127.0.0.1/32") as running:
        yield running.start()
        assert "Traceback" not in running.log


def test_the_example_bot_takes_invitations_and_plays_them_out_for_analysis(service):
    (name, _, token), host = service.add_player(), service.client(service.add_player()[2])
    command = [sys.executable, ROOT / "examples/inbox_bot.py", token, service.url, "free-willy"]
    bot = subprocess.Popen(command)
    hunt = {"game": "white-whale", "seats": [name, "bot:casual", "bot:casual"]}
    race = {"game": "free-willy", "seats": ["bot:expert", name]}
    try:
        bodies = hunt | {"options": {"round_limit": 2}}, race
        routes = [f"matches/{host.post('matches/', json=body).json()['id']}/" for body in bodies]
        eventually(lambda: all(host.get(route).json()["result"] for route in routes))
        assert f"Play {name} [program]" in host.get(f"{service.url}/").text
    finally:
        bot.terminate()
        bot.wait()

    eventually(lambda: host.get(f"{routes[1]}analysis/").status_code == 200)
    assert host.get(f"{routes[1]}analysis/").json()["sides"][0]["own_choices"] == 0


def test_the_webhook_bot_plays_when_it_is_told_and_only_if_the_site_signed(service):
    (name, _, token), host = service.add_player(), service.client(service.add_player()[2])
    command = [sys.executable, ROOT / "examples/webhook_bot.py", token, service.url, "0"]
    hunt = {"game": "white-whale", "seats": [name, "bot:casual", "bot:casual"]}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bot:
        try:
            [url] = re.findall(r"http://127.0.0.1:\d+/", bot.stdout.readline())
            forged = {"webhook-timestamp": str(int(time.time())), "webhook-signature": "v1,AAAA"}
            assert httpx.post(url, json={}, headers=forged, trust_env=False).status_code == 401
            match = host.post("matches/", json=hunt | {"options": {"round_limit": 2}}).json()
            eventually(lambda: host.get(f"matches/{match['id']}/").json()["result"])
        finally:
            bot.terminate()

    assert service.client(token).get("me/webhooks/").json()["results"] == []
