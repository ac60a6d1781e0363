"""Every button of the desk has a route, which does the same and makes the same checks."""

import pytest

from games.notices.webhooks.models import Webhook
from games.tournaments.desk.actions import ACTIONS
from games.tournaments.models import Tournament
from games.tournaments.running import club_channel, drafts, lifecycle, rulings
from tests.api import Api
from tests.factories import PlayerFactory
from tests.games.notices.webhooks.conftest import PATH, receiver  # noqa: F401

WHY = {"reason": "Agreed"}


def draw(cup):
    lifecycle.announce(cup.row, cup.by)
    drafts.draw(cup.row, cup.by)


def start(cup):
    cup.start()


def settle(cup):
    cup.start().settle()


def penalise(cup):
    rulings.penalise(cup.start().entrants[0], 1, "Late", cup.by)


def repeat(cup):
    Tournament.objects.update(repeat="weekly")


def with_channel(cup):
    club_channel.set_channel(cup.row, cup.club.url, "ntfy", cup.by)


# For each button: what leads up to it, its request, and the last line of the trail afterwards.
ROUTES = {
    "enter": (None, "POST entrants/", {"entrants": ["Cy <cy@example.org>"]}, "Entered Cy."),
    "import": (None, "POST entrants/import/", {"roster": "Cy,cy@example.org"}, "Entered Cy."),
    "confirm": (None, "POST entrants/{one}/confirm/", {}, "-1 confirmed."),
    "withdraw": (start, "POST entrants/{one}/withdraw/", {}, "Withdrew p"),
    "rename": (None, "PATCH entrants/{one}/", {"name": "Ann"}, "Corrected the name of Ann."),
    "remove": (draw, "DELETE entrants/{one}/", {}, "-1, and discarded the draft."),
    "announce": (None, "POST announce/", {}, "Announced the tournament."),
    "draw": (None, "POST draw/", {}, "Drew round 1."),
    "swap": (draw, "POST drafts/1/swap/", {"one": "{one}", "other": "{other}"}, "-2 in round 1."),
    "publish": (draw, "POST drafts/1/publish/", {}, "Published round 1."),
    "nudge": (start, "POST nudge/", {}, "Nudged round 1, table 1"),
    "extend": (start, "POST extend/", {"seconds": 600, "match": "{match}"}, "1 by 10 minutes."),
    "adjudicate": (start, "POST adjudicate/", {"round": 1}, "table 1 to stand-ins."),
    "sign-off": (settle, "POST sign-off/", {"round": 1}, "Signed off round 1."),
    "finish": (settle, "POST finish/", {}, "Signed off the tournament."),
    "result": (
        start,
        "POST rulings/",
        {"kind": "result", "match": "{match}", "places": [2, 1], **WHY},
        "table 1 counts with",
    ),
    "penalise": (
        start,
        "POST rulings/",
        {"kind": "Penalty", "entrant": "{one}", "points": 0.5, **WHY},
        "-1 loses 0.5 points.",
    ),
    "disqualify": (
        start,
        "POST rulings/",
        {"kind": "disqualification", "entrant": "{one}", **WHY},
        "-1 is disqualified.",
    ),
    "undo": (penalise, "POST rulings/{ruling}/undo/", WHY, "This is undone"),
    "stop-series": (repeat, "POST stop-series/", {}, "Stopped the series."),
    "set-channel": (None, "PUT channel/", {"url": "{url}", "format": "ntfy"}, "channel, on ntfy."),
    "remove-channel": (with_channel, "DELETE channel/", {}, "Removed the club's channel."),
    "switch-channel-on": (with_channel, "POST channel/switch-on/", {}, "channel, on ntfy."),
}


def test_every_button_has_a_route():
    assert ROUTES.keys() == ACTIONS.keys()


@pytest.mark.parametrize("button", ROUTES)
def test_a_route_does_what_its_button_does_for_its_organiser_and_if_nothing_is_stale(
    event,
    receiver,  # noqa: F811
    monkeypatch,
    button,
):
    prepare, request, body, told = ROUTES[button]
    cup = event(2, game="free-willy")
    cup.club = receiver
    if prepare:
        prepare(cup)
    ids = {"one": cup.entrants[0].pk, "other": cup.entrants[1].pk, "url": receiver.url}
    ids["match"] = next((table.match_id.upper() for table in cup.unfinished()), None)
    ids["ruling"] = cup.row.rulings.values_list("pk", flat=True).first()
    method, route = request.format(**ids).split()
    body = {key: one.format(**ids) if isinstance(one, str) else one for key, one in body.items()}
    seen, before = cup.org.get(f"{cup.route}desk/")["seen"], cup.get("trail")

    def send(api):
        query = f"?seen={seen}" * (method == "DELETE")
        return api.send(method, cup.route + route + query, {**body, "seen": seen})

    assert send(Api(PlayerFactory(is_organiser=True))).status_code in (403, 404)
    with monkeypatch.context() as patch:
        patch.setitem(ACTIONS, button, ACTIONS[button]._replace(checks=[lambda *_: ["It moved."]]))
        assert send(cup.org).json() == {
            "code": "stale_page",
            "detail": "Nothing was done, because what you saw was out of date. It moved.",
        }
    assert cup.get("trail") == before

    answer = send(cup.org)

    assert answer.status_code < 300, answer.content
    latest = cup.get("trail")[0]
    assert told in latest["text"] and latest["by"] == "org"


def test_a_channel_is_shown_masked_tested_and_switched_on_again(event, receiver):  # noqa: F811
    cup = event(2)
    route = f"{cup.route}channel/"
    assert cup.org.post(f"{route}test/", status=409)["code"] == "no_channel"
    cup.org.put(route, {"url": receiver.url, "format": "ntfy"})
    Webhook.objects.update(is_on=False)
    assert not cup.org.get(route)["webhook"]["is_on"]

    assert cup.org.post(f"{route}switch-on/")["webhook"]["is_on"]
    assert cup.org.post(f"{route}test/")["status"] == "sent"

    channel = cup.org.get(route)
    assert PATH not in channel["webhook"]["url"] and len(channel["deliveries"]) == 1
