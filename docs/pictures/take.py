"""Take the README's screenshots from matches played at random: python -m docs.pictures.take"""

import random
import tempfile
from pathlib import Path

from tests.browser.driving import chromium, open_page, sign_in
from tests.service import Service

HERE = Path(__file__).parent


def race_is_lively(match):
    pawns, moves = match["view"]["pawns"], match["you"]["legal_moves"]
    return match["version"] > 55 and len(set(pawns)) == len(pawns) and len(moves) > 2


def hunt_is_lively(match):
    view, moves = match["view"], {choice["move"] for choice in match["you"]["legal_moves"]}
    places = {view["whale"]["at"], *(boat["at"] for boat in view["boats"])}
    is_roped = 0 < sum(boat["ropes"] for boat in view["boats"]) < 3 and view["round"] < 5
    has_choices = "harpoon" in moves and view["steps_left"] >= 2
    return is_roped and has_choices and len(places) == 4 and len(set(view["boats"][0]["hand"])) == 3


def play_until(is_lively, game, clients):
    """Play matches until Ana has a turn worth showing, and return that match's route."""
    while True:
        body = {"game": game, "seats": list(clients)}
        here = f"matches/{clients['Ana'].post('matches/', json=body).json()['id']}/"
        for client in clients.values():
            match = client.post(here + "join/").json()
        while match["status"] == "active":
            name = match["seats"][match["waiting_on"][0]]["player"]
            match = clients[name].get(here).json()
            if name == "Ana" and is_lively(match):
                return here
            moves = [choice["move"] for choice in match["you"]["legal_moves"]]
            move = "rope" if "rope" in moves else random.choice(moves)
            match = clients[name].post(here + "moves/", json={"moves": [move]}).json()


def main():
    with tempfile.TemporaryDirectory() as home, Service(home) as site, chromium() as browser:
        accounts = [site.add_player(name) for name in ("Grandpa", "Ana", "Ben", "Mei")]
        clients = {name: site.client(token) for name, _, token in accounts}
        page = open_page(browser, site.start(), {"width": 1440, "height": 860})
        sign_in(page, accounts[1][1])
        for game, is_lively, line in (
            ("free-willy", race_is_lively, "Mind the vessel, Ana!"),
            ("white-whale", hunt_is_lively, "It can't submerge now."),
        ):
            here = play_until(is_lively, game, clients)
            clients["Ben"].post(here + "talk/", json={"text": line})
            page.goto(f"/{here}")
            page.locator("#tips-off").click()
            page.mouse.move(0, 0)
            page.evaluate("() => document.fonts.ready")
            page.screenshot(path=HERE / f"{game}.png")
        page.set_viewport_size({"width": 390, "height": 720})
        page.reload()
        page.screenshot(path=HERE / "phone.png")


if __name__ == "__main__":
    main()
