"""Play a match against bots over REST, then download its record and its save.

python examples/player.py TOKEN [GAME] [ADDRESS]
"""

import json
import random
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

given = dict(enumerate(sys.argv))
token = given.get(1) or sys.exit(__doc__)
game, site = given.get(2, "free-willy"), given.get(3, "http://127.0.0.1:8000")


def call(route, body=None):
    data = None if body is None else json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    try:
        return json.load(urlopen(Request(f"{site.rstrip('/')}/api/v1/{route}", data, headers)))
    except HTTPError as refusal:
        error = json.load(refusal)
        if error["code"] != "stale_decision":  # Someone else moved first: just look again.
            sys.exit(error["detail"])
    except OSError as error:
        sys.exit(f"Cannot reach {site}: {error}")


bots = ["bot:casual"] * (call(f"games/{game}/")["seat_counts"][0] - 1)
match = call("matches/", {"game": game, "seats": [call("me/")["name"], *bots]})
here, seen = f"matches/{match['id']}/", 0

while match["status"] == "active" or seen < match["version"]:
    you = match["you"]
    if you["legal_moves"]:
        choice = random.choice(you["legal_moves"])  # Your strategy goes here: see match["view"].
        call(here + "moves/", {"moves": [choice["move"]], "decision": you["decision"]})
    for event in call(here + f"events/?after={seen}&wait=30")["results"]:
        print(event["text"])
        seen = event["seq"]
    match = call(here)

for name, route in [("record", "record/"), ("save", "exports/tts/")]:
    Path(f"{game}-{name}.json").write_text(json.dumps(call(here + route)))
    print(f"Wrote {game}-{name}.json")
