"""A bot that accepts every invitation and plays all of its matches, until it is stopped.

python examples/inbox_bot.py TOKEN [ADDRESS [GAME ...]]

Name a GAME, such as free-willy, to mark the account as a program and offer it in the lobby.

Its `choose` is a bot for the lab too: spyhop simulate free-willy --seats inbox_bot:choose,casual
"""

import json
import random
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def choose(view, seat, legal):
    """Your strategy goes here. This one attacks when it can, and otherwise throws nothing away."""
    attacks = [move for move in legal if move.startswith(("harpoon", "rope", "smash", "charge"))]
    return random.choice(attacks or [m for m in legal if not m.startswith("discard")] or legal)


def serve(token, site="http://127.0.0.1:8000", *games):
    def call(route, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        request = Request(f"{site.rstrip('/')}/api/v1/{route}", data, headers, method=method)
        try:
            with urlopen(request, timeout=60) as answer:
                return json.load(answer)
        except HTTPError as refusal:
            if refusal.code == 429 or refusal.code >= 500:
                raise
            # A 409 means that the match moved on first. The inbox will say what is wanted now.
            if refusal.code != 409:
                sys.exit(json.load(refusal)["detail"])

    query = ""
    while True:
        try:
            if games and not query:
                call("me/program/", {"is_program": True, "offered_games": games}, "PUT")
            inbox = call(f"inbox/{query}")
            for match in inbox["invitations"]:
                call(f"matches/{match['id']}/join/", {})
            for match in inbox["results"]:
                you, view = match["you"], match["view"] | {"options": match["options"]}
                move = choose(view, you["seat"], [offer["move"] for offer in you["legal_moves"]])
                call(
                    f"matches/{match['id']}/moves/", {"moves": [move], "decision": you["decision"]}
                )
            query = f"?after={inbox['cursor']}&wait=30"
        except OSError as error:
            print(f"{site}: {error}. Trying again.", file=sys.stderr)
            time.sleep(5)


if __name__ == "__main__":
    serve(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
