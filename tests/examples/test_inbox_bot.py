import subprocess
import sys

from tests.service import ROOT, eventually


def test_the_example_bot_takes_invitations_and_plays_them_out_for_analysis(service):
    (name, _, token), host = service.add_player(), service.client(service.add_player()[2])
    bot = subprocess.Popen([sys.executable, ROOT / "examples/inbox_bot.py", token, service.url])
    hunt = {"game": "white-whale", "seats": [name, "bot:casual", "bot:casual"]}
    race = {"game": "free-willy", "seats": ["bot:expert", name]}
    try:
        bodies = hunt | {"options": {"round_limit": 2}}, race
        routes = [f"matches/{host.post('matches/', json=body).json()['id']}/" for body in bodies]
        eventually(lambda: all(host.get(route).json()["result"] for route in routes))
    finally:
        bot.terminate()
        bot.wait()

    eventually(lambda: host.get(f"{routes[1]}analysis/").status_code == 200)
    assert host.get(f"{routes[1]}analysis/").json()["sides"][0]["own_choices"] == 0
