"""Running a tournament over REST alone."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.rights import Rights
from accounts.scopes import Scope
from games.notices.models import TournamentNotice
from games.tournaments.models import Tournament
from tests.api import Api
from tests.games.tournaments.conftest import work

CUP = {"name": "Cup", "game": "free-willy", "rounds": 2}


def route_of(made):
    return f"tournaments/{made['id']}/"


def test_a_program_runs_a_tournament_from_a_private_draft_to_its_end(org, ana, ben, visitor):
    api = Api(org.player, Rights(Scope.ORGANISE))
    cup = route_of(api.post("tournaments/", CUP | {"announce": False}, 201))
    visitor.get(cup, 404)
    added = api.post(f"{cup}entrants/", {"entrants": "ana, Ben"}, 201)["results"]
    api.post(f"{cup}announce/")

    for number in (1, 2):
        [draft] = (drawn := api.post(f"{cup}draw/"))["results"]
        assert len(visitor.get(f"{cup}rounds/")["results"]) == number - 1
        api.post(f"{cup}drafts/{number}/publish/", {"seen": drawn["seen"]})
        [table] = visitor.get(f"{cup}rounds/")["results"][-1]["tables"]
        assert table["entrants"] == draft["tables"][0]["entrants"]
        assert api.get(f"{cup}desk/")["unfinished_matches"] == [table["match"]]
        ben.act({"id": table["match"]}, "resign")
        api.post(f"{cup}sign-off/", {"round": number})

    assert not api.get(f"{cup}desk/")["has_next_round"]
    assert api.post(f"{cup}finish/")["status"] == "finished"
    assert visitor.get(f"{cup}standings/")["results"][0]["entrant"] == added[0]["id"]
    assert api.patch(cup, {"name": "Bowl"}, 409)["code"] == "finished"


def test_a_change_keeps_what_is_not_sent_and_a_null_takes_a_setting_away(org, ana, ben):
    soon = (timezone.now() + timedelta(days=2)).isoformat()
    optional = {"clock": {"turn_seconds": 60, "bank_seconds": 5}, "starts_at": soon, "places": 8}
    made = org.post("tournaments/", CUP | optional | {"entrants": ["ana", "ben"]}, 201)
    cup, seen = route_of(made), org.get(f"{route_of(made)}desk/")["seen"]

    assert org.patch(cup, {"rounds": 3}) == made | {"rounds": 3}
    work()
    assert TournamentNotice.objects.filter(content__contains="from 2 to 3").count() == 2

    assert "Rounds" in org.patch(cup, {"rounds": 5, "seen": seen}, 409)["detail"]
    cleared = org.patch(cup, dict.fromkeys([*optional, "repeat"]))
    assert [cleared[name] for name in optional] == [None] * 3


@pytest.mark.parametrize(
    ("change", "field"),
    [({"rounds": 1}, "rounds"), ({"game": "free-willy"}, "game"), ({"seen": "x"}, "seen")],
)
def test_a_refused_change_names_its_field(event, change, field):
    cup = event(3, format="league", round_count=2).start()

    assert [*cup.org.patch(cup.route, change, 400)["errors"]] == [field]


def test_only_its_organiser_sees_addresses_drafts_rulings_and_the_trail(org, ana, visitor):
    made = org.post("tournaments/", CUP | {"entrants": ["ana", "Cy <cy@example.org>"]}, 201)
    cup, reader = route_of(made), Api(org.player, Rights(Scope.READ))

    listed = org.get(f"{cup}entrants/")["results"]

    assert [one["address"] for one in listed] == [None, "cy@example.org"]
    assert "example.org" not in str(visitor.get(cup))
    for name in ("entrants", "drafts", "rulings", "trail", "desk", "channel"):
        for api, status in ((visitor, 401), (ana, 403), (reader, 403)):
            api.get(f"{cup}{name}/", status)
    for api, status in ((visitor, 401), (ana, 403)):
        api.patch(cup, {"name": "Mine"}, status)
        assert api.send("DELETE", cup).status_code == status


def test_those_who_are_entered_already_are_left_out(event, ana):
    cup = event(2)
    body = {"entrants": [str(cup.players[0]), "ana"]}

    first, again = (cup.org.post(f"{cup.route}entrants/", body, status) for status in (201, 200))

    assert [one["player"] for one in first["results"]] == ["ana"] and not again["results"]
    assert "2 entrants" in again["notes"][0]


def test_an_unreadable_line_refuses_a_roster_unless_it_is_to_be_skipped(event):
    cup = event(2)
    route, body = f"{cup.route}entrants/import/", {"roster": "Zoë;zoe@example.org\nBo;bo@@x"}

    assert cup.org.post(route, body, 400)["errors"]["roster"][0].startswith("Line 2")
    added = cup.org.post(route, body | {"skip_unreadable": True}, 201)

    assert [one["name"] for one in added["results"]] == ["Zoë"]
    assert added["notes"][-1].startswith("Line 2")


def test_a_draft_that_has_changed_since_it_was_seen_is_not_published(event):
    cup = event(3)
    cup.org.post(f"{cup.route}announce/")
    drawn = cup.org.post(f"{cup.route}draw/")
    one, other, third = drawn["results"][0]["tables"][0]["entrants"]

    swapped = cup.org.post(f"{cup.route}drafts/1/swap/", {"one": one, "other": other})

    assert swapped["results"][0]["tables"][0]["entrants"] == [other, one, third]
    refusal = cup.org.post(f"{cup.route}drafts/1/publish/", {"seen": drawn["seen"]}, 409)
    assert "swapped" in refusal["detail"]
    cup.org.post(f"{cup.route}drafts/2/publish/", status=404)


@pytest.mark.parametrize("route", ["advance", "sign-off", "finish", "adjudicate"])
def test_a_request_that_names_an_earlier_round_leaves_this_one_alone(event, route):
    cup = event(3, round_count=3).start()
    cup.settle()
    cup.org.post(f"{cup.route}advance/", {"round": 1})
    cup.settle()

    assert cup.org.post(f"{cup.route}{route}/", {"round": 1}, 409)["code"] == "stale_round"
    assert [one["status"] for one in cup.get("rounds")] == ["finished", "running"]


def test_one_round_of_a_league_can_be_extended(event):
    cup = event(2, game="free-willy", format="league", round_count=2).start()

    cup.org.post(f"{cup.route}extend/", {"round": 1, "seconds": 60})

    first, second = cup.unfinished()
    assert abs(first.due - second.due) == 60_000


def test_a_ruling_is_listed_counts_and_is_undone(event):
    cup, other = event(3).start(), event(3).start()
    route, [table] = f"{cup.route}rulings/", cup.unfinished()
    body = {"kind": "penalty", "entrant": cup.entrants[0].pk, "points": 1.5, "reason": "Late"}
    result = {"kind": "result", "places": [1, 2, 2], "reason": "Agreed"}
    for wrong, field in (
        (body | {"points": None}, "points"),
        (body | {"match": table.match_id}, "match"),
        (body | {"entrant": other.entrants[0].pk}, "entrant"),
        (result | {"match": other.unfinished()[0].match_id}, "match"),
    ):
        assert [*cup.org.post(route, wrong, 400)["errors"]] == [field]

    made = cup.org.post(route, body, 201)
    assert cup.standing(cup.entrants[0])["penalty"] == made["points"] == 1.5
    other.org.post(f"{other.route}rulings/{made['id']}/undo/", {"reason": "No"}, 404)
    undoing = cup.org.post(f"{route}{made['id']}/undo/", {"reason": "On time"}, 201)

    assert cup.get("rulings") == [undoing, made | {"is_in_force": False}]
    assert undoing["undoes"] == made["id"] and not cup.standing(cup.entrants[0])["penalty"]


def test_a_result_is_not_ruled_on_a_match_that_has_ended_since_it_was_seen(event):
    cup = event(2, game="free-willy").start()
    [table] = cup.unfinished()
    seen = cup.org.get(f"{cup.route}desk/?match={table.match_id}")["seen"]
    cup.api_of(table.seats[0]).act(table.match, "resign")
    body = {"kind": "result", "match": table.match_id, "places": [1, 2], "reason": "Slow"}

    assert "has ended" in cup.org.post(f"{cup.route}rulings/", body | {"seen": seen}, 409)["detail"]


def test_a_copy_is_private_and_can_be_deleted_but_a_begun_tournament_cannot(event, visitor):
    cup = event(3, holiday_days=2).start()
    route = f"{cup.route}copy/"
    cup.org.post(route, {"copy_entrants": True, "game": "free-willy", "places": 2}, 409)
    assert Tournament.objects.count() == 1

    made = cup.org.post(route, {"copy_entrants": True, "rounds": 2}, 201)

    assert [made[name] for name in ("name", "holiday_days", "rounds")] == ["Cup #2", 2, 2]
    assert len(made["entrants"]) == 3
    visitor.get(route_of(made), 404)
    deletions = (cup.org.send("DELETE", one) for one in (cup.route, route_of(made), route_of(made)))
    assert [answer.status_code for answer in deletions] == [409, 204, 404]
