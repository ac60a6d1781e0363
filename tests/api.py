"""The REST API, called in this process with a real token."""

import json
from random import Random

from django.test import Client

from accounts.credentials import issue_token
from accounts.rights import UNLIMITED


class Api:
    def __init__(self, player=None, rights=UNLIMITED):
        self.player = player
        self.token = player and issue_token(player, rights=rights)[1]
        self.client = Client(headers={"Authorization": f"Bearer {self.token}"} if player else {})

    def send(self, method, route, body=None, **extra):
        data = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        return self.client.generic(method, f"/api/v1/{route}", data, "application/json", **extra)

    def get(self, route, status=200):
        return _checked(self.send("GET", route), status)

    def post(self, route, body=None, status=200):
        return _checked(self.send("POST", route, body), status)

    def put(self, route, body, status=200):
        return _checked(self.send("PUT", route, body), status)

    def patch(self, route, body, status=200):
        return _checked(self.send("PATCH", route, body), status)

    def create(self, seats, game="free-willy", status=201, **settings):
        return self.post("matches/", {"game": game, "seats": seats, **settings}, status)

    def read(self, match, query="", status=200):
        return self.get(f"matches/{_id(match)}/{query}", status)

    def act(self, match, action, status=200, **body):
        return self.post(f"matches/{_id(match)}/{action}/", body, status)

    def move(self, match, *moves, status=200, **body):
        return self.act(match, "moves", status, moves=list(moves), **body)

    def events(self, match):
        page = self.read(match, "events/")
        events = page["results"]
        while page["next"]:
            page = self.get(page["next"].partition("/api/v1/")[2])
            events += page["results"]
        return events


def play_out(match, *players, seed=0, limit=10_000):
    """Play at random for these players until none of them is waited on."""
    random = Random(seed)
    for _ in range(limit):
        seen = [(api, api.read(match)) for api in players]
        due = [(api, m["you"]) for api, m in seen if m["you"]["seat"] in m["waiting_on"]]
        if not due:
            break
        api, you = due[0]
        api.move(match, random.choice(you["legal_moves"])["move"], decision=you["decision"])
    return players[0].read(match)


def _id(match):
    return match["id"] if isinstance(match, dict) else match.id


def _checked(response, status):
    assert response.status_code == status, response.content
    return response.json()
