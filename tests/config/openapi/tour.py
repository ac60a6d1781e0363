"""One real call of every operation. These calls are the examples in the OpenAPI description."""

import json
from urllib.parse import urlencode

from exports.formats import FORMATS
from games.analysis import tasks
from games.tournaments.ratings import updating
from tests.api import Api, play_out
from tests.factories import PlayerFactory

_SECRETS = {"token": "spy_SECRET", "secret": "whsec_SECRET", "device_code": "SECRET"}


class Tour:
    def __init__(self, receiver):
        self.receiver, self.examples = receiver, {}
        self.ana = Api(PlayerFactory(username="ana", email="ana@example.org", is_organiser=True))
        self.ben, self.visitor = Api(PlayerFactory(username="ben")), Api()

    def show(self, api, route, body=None, **parameters):
        """Call an operation, keep the call as its example, and return the answer."""
        method, path = route.split()
        query = {name: value for name, value in parameters.items() if f"{{{name}}}" not in path}
        response = api.send(method, f"{path.format(**parameters)}?{urlencode(query)}", body)
        content = response.getvalue().decode()
        assert response.status_code < 300, content
        is_json = response.get("Content-Type") == "application/json"
        answer = json.loads(content) if is_json else content or None
        self.keep(route, parameters, body=body, status=response.status_code, answer=answer)
        return answer

    def keep(self, route, parameters=None, **parts):
        example = {"parameters": parameters or None, **parts}
        text = json.dumps({name: part for name, part in example.items() if part is not None})
        for here in ("http://testserver", "http://127.0.0.1:8000"):
            text = text.replace(here, "https://spyhop.example.org")
        text = text.replace(self.receiver.url, "https://example.org/hook")
        text = text.replace(self.receiver.origin, "https://example.org")
        self.examples[route] = json.loads(text, object_hook=_without_secrets)

    def start_match(self):
        return self.ben.act(self.ana.create(["ana", "ben"]), "join")["id"]


def _without_secrets(fields):
    # A record's secret is there to be read.
    is_record = "commitment" in fields
    return fields if is_record else fields | {n: s for n, s in _SECRETS.items() if n in fields}


def take_tour(receiver):
    """The example of each operation, by its route."""
    tour = Tour(receiver)
    for part in (titles, match, leaving, plans, talk, pairing, account, webhooks):
        part(tour)
    for part in (tournament, roster, rounds):
        part(tour)
    return dict(sorted(tour.examples.items()))


def titles(tour):
    ana, show, slug = tour.ana, tour.show, "white-whale"
    show(ana, "GET games/")
    show(ana, "GET games/{slug}/", slug=slug)
    body = {
        "name": "Short hunt",
        "options": {"radius": 4, "hit_points": 12},
        "options_by_seats": {"3": {"hit_points": 8}},
    }
    id = show(ana, "POST games/{slug}/variants/", body, slug=slug)["id"]
    show(ana, "GET games/{slug}/variants/", slug="free-willy")
    show(ana, "GET games/{slug}/variants/{id}/", slug=slug, id=id)
    show(ana, "DELETE games/{slug}/variants/{id}/", slug=slug, id=id)


def match(tour):
    ana, ben, show = tour.ana, tour.ben, tour.show
    id = ana.create(["ana", "ben"])["id"]
    show(ben, "POST matches/{id}/join/", {"entropy": "humpback"}, id=id)
    show(ana, "GET matches/", game="free-willy", status="active")
    show(ana, "GET inbox/")
    you = show(ana, "GET matches/{id}/", id=id)["you"]
    body = {"moves": [you["legal_moves"][0]["move"]], "decision": you["decision"]}
    show(ana, "POST matches/{id}/moves/", body, id=id)
    show(ana, "GET matches/{id}/events/", id=id, after=3)
    last = show(ben, "POST matches/{id}/resign/", {"seat": 1}, id=id)["version"]
    show(ana, "GET matches/{id}/stream/", id=id, after=last - 2)
    show(ana, "GET matches/{id}/record/", id=id)
    show(ana, "GET records/", game="free-willy", player="ana")
    ana.get(f"matches/{id}/analysis/", 202)
    tasks.analyse()
    show(ana, "GET matches/{id}/analysis/", id=id)
    show(ana, "POST matches/", {"game": "free-willy", "seats": ["open", "bot:casual"]})
    # A file takes seconds to make and cannot be shown, so its example is only the request.
    for kind in FORMATS:
        tour.keep(f"GET games/{{slug}}/exports/{kind.route}/", {"slug": "free-willy", "seats": 2})
        tour.keep(f"GET matches/{{id}}/exports/{kind.route}/", {"id": id})


def leaving(tour):
    ana, ben, show = tour.ana, tour.ben, tour.show
    hunt = ana.create(["ana", "ben", "bot:casual"], "white-whale")
    show(ben, "POST matches/{id}/decline/", id=hunt["id"])
    id = tour.start_match()
    show(ana, "POST matches/{id}/cancel/", id=id)
    show(ana, "POST matches/{id}/cancel/withdraw/", id=id)
    ana.post(f"matches/{id}/cancel/")
    show(ben, "POST matches/{id}/cancel/decline/", id=id)


def plans(tour):
    ben, show = tour.ben, tour.show
    cy = Api(PlayerFactory(username="cy"))
    id = tour.ana.create(["ana", "ben", "cy"], "white-whale")["id"]
    for boat in (ben, cy):
        boat.post(f"matches/{id}/join/")
    show(ben, "PUT matches/{id}/orders/", {"dodge": "auto"}, id=id)
    show(ben, "GET matches/{id}/orders/", id=id)
    while not (legal := cy.get(f"matches/{id}/ahead/")["legal_moves"]):
        play_out({"id": id}, tour.ana, ben, cy, limit=1)
    show(cy, "PUT matches/{id}/ahead/", {"moves": [legal[0]["move"]]}, id=id)
    show(cy, "GET matches/{id}/ahead/", id=id)
    show(cy, "DELETE matches/{id}/ahead/", id=id)


def talk(tour):
    ana, ben, show, id = tour.ana, tour.ben, tour.show, tour.start_match()
    message = show(ana, "POST matches/{id}/talk/", {"text": "Good luck!"}, id=id)["id"]
    show(ben, "GET matches/{id}/talk/", id=id)
    show(ben, "POST matches/{id}/talk/{message}/report/", id=id, message=message)
    show(ana, "DELETE matches/{id}/talk/{message}/", id=id, message=message)
    for kind in ("mutes", "blocks"):
        show(ana, f"PUT me/{kind}/{{name}}/", name="ben")
        show(ana, f"GET me/{kind}/")
        show(ana, f"DELETE me/{kind}/{{name}}/", name="ben")


def pairing(tour):
    ana, table, show, id = tour.ana, tour.visitor, tour.show, tour.start_match()
    codes = show(table, "POST pairings/")
    approved = show(ana, "POST matches/{id}/pairings/", {"user_code": codes["user_code"]}, id=id)
    show(table, "POST pairings/token/", {"device_code": codes["device_code"]})
    show(ana, "GET matches/{id}/pairings/", id=id)
    show(table, "GET matches/{id}/tabletop/", id=id, after=3)
    show(ana, "GET matches/{id}/tabletop/seat/", id=id)
    show(ana, "DELETE matches/{id}/pairings/{pairing}/", id=id, pairing=approved["id"])


def account(tour):
    ana, show = tour.ana, tour.show
    show(ana, "PATCH me/", {"time_zone": "Europe/Lisbon"})
    show(ana, "GET me/")
    show(ana, "PATCH me/mail/", {"quiet_from": "22:00", "quiet_until": "07:00"})
    show(ana, "GET me/mail/")
    show(ana, "PUT me/holiday/", {"days": 3})
    show(ana, "GET me/holiday/")
    show(ana, "GET me/program/")
    program = Api(PlayerFactory(username="orca"))
    show(program, "PUT me/program/", {"is_program": True, "offered_games": ["free-willy"]})
    token = show(ana, "POST me/tokens/", {"label": "My bot", "scopes": ["play"]})
    show(ana, "GET me/tokens/")
    show(ana, "DELETE me/tokens/{id}/", id=token["id"])


def webhooks(tour):
    ana, show = tour.ana, tour.show
    id = show(ana, "POST me/webhooks/", {"url": tour.receiver.url, "format": "json"})["id"]
    tour.keep("webhook", body=next(one for one in tour.receiver.bodies() if one["type"] == "turn"))
    show(ana, "GET me/webhooks/")
    show(ana, "GET me/webhooks/{id}/deliveries/", id=id)
    show(ana, "POST me/webhooks/{id}/test/", id=id)
    show(ana, "POST me/webhooks/{id}/switch-on/", id=id)
    show(ana, "DELETE me/webhooks/{id}/", id=id)


def tournament(tour):
    ana, ben, show = tour.ana, tour.ben, tour.show
    body = {
        "name": "Winter Cup",
        "game": "free-willy",
        "format": "knockout",
        "entrants": ["ana"],
        "open_signups": True,
        "clock": {"turn_seconds": 86_400},
    }
    id = show(ana, "POST tournaments/", body)["id"]
    ben.post(f"tournaments/{id}/join/")
    show(ben, "POST tournaments/{id}/withdraw/", id=id)
    show(ben, "POST tournaments/{id}/join/", id=id)
    show(ana, "POST tournaments/{id}/start/", id=id)
    show(ana, "GET tournaments/")
    show(ana, "GET tournaments/{id}/", id=id)
    show(ana, "GET tournaments/{id}/jobs/", id=id)
    for table in show(ana, "GET tournaments/{id}/rounds/", id=id)["results"][0]["tables"]:
        ben.post(f"matches/{table['match']}/resign/")
    show(ana, "POST tournaments/{id}/advance/", {"without_result": []}, id=id)
    show(ana, "GET tournaments/{id}/standings/", id=id)
    updating.catch_up()
    show(ana, "GET games/{slug}/ratings/", slug="free-willy")
    show(ben, "GET players/{name}/", name="ana")
    show(ben, "GET players/{name}/results/", name="ana")


def roster(tour):
    ana, show = tour.ana, tour.show
    body = {"name": "Spring Cup", "game": "free-willy", "open_signups": True, "repeat": "on-start"}
    first = ana.post("tournaments/", body | {"places": 8}, 201)["id"]
    show(ana, "POST tournaments/{id}/stop-series/", {}, id=first)
    id = show(ana, "POST tournaments/{id}/copy/", {"name": "Summer Cup"}, id=first)["id"]
    show(ana, "DELETE tournaments/{id}/", id=first)
    show(ana, "PATCH tournaments/{id}/", {"rounds": 3}, id=id)
    show(ana, "POST tournaments/{id}/entrants/", {"entrants": ["ben", "bot:casual"]}, id=id)
    body = {"roster": "Name,Email\nDi Lee,di@example.org"}
    show(ana, "POST tournaments/{id}/entrants/import/", body, id=id)
    show(ana, "POST tournaments/{id}/announce/", {}, id=id)
    entrants = show(ana, "GET tournaments/{id}/entrants/", id=id)["results"]
    ben, di = (
        {"id": id, "entrant": next(one["id"] for one in entrants if one["name"] == name)}
        for name in ("ben", "Di Lee")
    )
    show(ana, "POST tournaments/{id}/entrants/{entrant}/confirm/", {}, **ben)
    show(ana, "POST tournaments/{id}/entrants/{entrant}/withdraw/", {}, **ben)
    show(ana, "PATCH tournaments/{id}/entrants/{entrant}/", {"name": "Di Leigh"}, **di)
    show(ana, "DELETE tournaments/{id}/entrants/{entrant}/", **di)
    show(ana, "PUT tournaments/{id}/channel/", {"url": tour.receiver.url, "format": "ntfy"}, id=id)
    show(ana, "GET tournaments/{id}/channel/", id=id)
    show(ana, "POST tournaments/{id}/channel/test/", id=id)
    show(ana, "POST tournaments/{id}/channel/switch-on/", {}, id=id)
    show(ana, "DELETE tournaments/{id}/channel/", id=id)


def rounds(tour):
    ana, show = tour.ana, tour.show
    body = {"name": "Autumn Cup", "game": "free-willy", "rounds": 2, "entrants": ["ana", "ben"]}
    id = ana.post("tournaments/", body | {"clock": {"turn_seconds": 86_400}}, 201)["id"]
    for player in (ana, tour.ben):
        player.post(f"tournaments/{id}/join/")
    show(ana, "POST tournaments/{id}/draw/", {}, id=id)
    drafts = show(ana, "GET tournaments/{id}/drafts/", id=id)
    one, other = drafts["results"][0]["tables"][0]["entrants"]
    body = {"one": one, "other": other, "seen": drafts["seen"]}
    show(ana, "POST tournaments/{id}/drafts/{round}/swap/", body, id=id, round=1)
    show(ana, "POST tournaments/{id}/drafts/{round}/publish/", {}, id=id, round=1)
    match = ana.get(f"tournaments/{id}/rounds/")["results"][0]["tables"][0]["match"]
    show(ana, "GET tournaments/{id}/desk/", id=id)
    show(ana, "POST tournaments/{id}/nudge/", {"round": 1}, id=id)
    show(ana, "POST tournaments/{id}/extend/", {"match": match, "seconds": 86_400}, id=id)
    body = {"kind": "penalty", "entrant": one, "points": 0.5, "reason": "Late twice."}
    ruling = show(ana, "POST tournaments/{id}/rulings/", body, id=id)["id"]
    show(ana, "GET tournaments/{id}/rulings/", id=id)
    body = {"reason": "The post was slow."}
    show(ana, "POST tournaments/{id}/rulings/{ruling}/undo/", body, id=id, ruling=ruling)
    show(ana, "POST tournaments/{id}/adjudicate/", {"match": match}, id=id)
    tour.receiver.days.run()
    show(ana, "POST tournaments/{id}/sign-off/", {"round": 1}, id=id)
    show(ana, "POST tournaments/{id}/finish/", {"round": 1}, id=id)
    show(ana, "GET tournaments/{id}/trail/", id=id)
