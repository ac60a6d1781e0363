from datetime import date, timedelta

import jsonschema
import pytest
from django.utils import timezone

from games.matches.models import Match
from games.matches.rest import inputs
from tests.api import Api
from tests.factories import MatchFactory, PlayerFactory


def seated(match):
    return [(seat["player"], seat["status"]) for seat in match["seats"]]


def test_titles_are_listed_with_defaults_that_can_be_sent_back(ana, visitor):
    games = visitor.get("games/")["results"]

    assert [(g["slug"], g["seat_counts"]) for g in games] == [
        ("free-willy", [2, 3, 4]),
        ("white-whale", [3, 4]),
    ]
    assert visitor.get("games/white-whale/") == games[1]
    for game in games:
        jsonschema.validate(game["options"], game["options_schema"])
    assert games[1]["options_schema"]["properties"]["radius"]["maximum"] == 8
    match = ana.create(["open"] * 4, "White Whale", options=games[1]["options"])
    assert match["options"] == games[1]["options"] | {"hit_points": 20}
    assert 'Did you mean "free-willy"?' in visitor.get("games/free-wily/", 404)["detail"]


def test_a_match_starts_when_its_invitations_and_open_seats_are_taken(ana, ben, cy):
    match = ana.create(["ANA", " Ben ", "Open", "Bot: Expert"])
    assert (match["status"], match["view"], match["waiting_on"]) == ("open", None, [])
    assert seated(match) == [
        ("ana", "seated"),
        ("ben", "invited"),
        ("open", "open"),
        ("bot:expert", "seated"),
    ]
    assert ana.move(match, "path", status=409)["code"] == "not_active"

    assert cy.act(match, "join")["status"] == "open"
    assert Api(PlayerFactory()).act(match, "join", 409)["code"] == "no_seat"
    joined = ben.act(match, "join", entropy="tea leaves")

    assert (joined["status"], joined["you"]["seat"]) == ("active", 1)
    assert ben.act(match, "join")["version"] == joined["version"]


def test_declining_an_invitation_cancels_and_leaving_an_open_seat_frees_it(ana, ben, cy):
    match = ana.create(["ana", "ben", "open"])
    cy.act(match, "join")

    assert seated(cy.act(match, "decline"))[2] == ("open", "open")
    assert cy.act(match, "decline", 403)["code"] == "not_seated"
    assert ben.act(match, "decline")["status"] == "cancelled"
    assert "cy will not be playing." in [event["text"] for event in ana.events(match)]
    assert ben.act(match, "join", 409)["code"] == "not_open"


def test_youngest_first_puts_players_with_no_birth_date_last_and_shows_no_date(ana, ben, cy):
    assert ben.send("PATCH", "me/", {"birth_date": "1980-05-17"}).status_code == 200
    cy.player.birth_date = date(2018, 3, 9)
    cy.player.save()

    players = [ana.player, "bot:random", ben.player, cy.player]
    match = ana.read(MatchFactory(players=players, seating="youngest-first"))

    assert [name for name, _ in seated(match)] == ["cy", "ben", "ana", "bot:random"]
    assert match["you"]["seat"] == 2
    assert "1980-05" not in str([match, ana.events(match)])


def test_random_seating_gives_every_order(ana):
    matches = [ana.create(["ana", "bot:random"], seating="Random") for _ in range(30)]

    assert {(m["you"]["seat"], m["seats"][0]["player"]) for m in matches} == {
        (0, "ana"),
        (1, "bot:random"),
    }


def test_one_player_may_hold_several_seats_only_where_nothing_is_hidden(ana):
    match = ana.create(["ana", "ana", "ana"])
    while match["status"] == "active":
        assert [match["you"]["seat"]] == match["waiting_on"]
        match = ana.move(match, match["you"]["legal_moves"][0]["move"])

    refused = ana.create(["ana", "ana", "open"], "white-whale", status=400)
    assert "nobody may hold two seats" in refused["detail"]


@pytest.mark.parametrize(
    ("body", "field", "why"),
    [
        ({"game": "chess"}, "game", "Choose from free-willy or white-whale"),
        ({"game": None}, "game", "required"),
        ({"seats": ["ana"]}, "seats", "Free Willy takes 2, 3 or 4 seats, not 1."),
        ({"seats": ["ana", "nobody"]}, "seats", 'There is no player "nobody"'),
        ({"seats": ["ana", "casual"]}, "seats", 'Did you mean "bot:casual"?'),
        ({"seats": ["ana", "bot:exprt"]}, "seats", 'Did you mean "expert"?'),
        ({"seats": ["ana", "bot:os:system"]}, "seats", "There is no bot"),
        ({"seats": ["ana", "cy@@example"]}, "seats", "mail address"),
        ({"options": {"radius": 4}}, "options", 'cannot hold "radius"'),
        ({"options": {"board": {"path": ["start", 7]}}}, "options", 'board.path[1] cannot be "7"'),
        ({"seating": "oldest-first"}, "seating", 'Did you mean "youngest-first"?'),
        ({"visiblity": "private"}, "body", 'Did you mean "visibility"?'),
        ({"clock": {"turn_seconds": 4}}, "clock", "5"),
        ({"clock": {"turn_seconds": 2_592_001}}, "clock", "30 days"),
        ({"clock": {"turn_seconds": 60, "bank_seconds": -1}}, "clock", "bank_seconds"),
        ({"rated": True}, "rated", "needs a clock and random seating"),
    ],
)
def test_a_bad_match_is_refused_by_field_and_nothing_is_stored(ana, body, field, why):
    refused = ana.post("matches/", {"game": "free-willy", "seats": ["ana", "open"]} | body, 400)

    assert why in refused["errors"][field][0]
    assert not Match.objects.exists()


def test_a_private_match_is_like_no_match_to_outsiders(ana, ben, cy, visitor):
    match = ana.create(["ana", "ben", "open"], visibility="private")
    absent = cy.get("matches/aaaaaaaa/", 404)

    for route in ("", "?at=1", "events/", "stream/", "record/", "exports/tts/"):
        assert cy.read(match, route, 404) == visitor.read(match, route, 404) == absent
    for action in ("join", "decline", "resign", "cancel"):
        assert cy.act(match, action, 404) == absent
    assert cy.move(match, "path", status=404) == absent
    assert cy.get("matches/?player=ana")["results"] == []
    assert match["id"] not in visitor.client.get("/").text
    assert [listed["id"] for listed in ben.get("matches/")["results"]] == [match["id"]]


def test_the_invitation_code_opens_a_private_matchs_seat(ana, ben):
    match = ana.create(["ana", "open"], visibility="private")

    assert ben.act(match, "join", 404, invitation="guess")["code"] == "not_found"
    assert ben.act(match, "join", invitation=match["invitation"])["status"] == "active"


def test_the_list_filters_and_pages(ana, ben, visitor, monkeypatch):
    monkeypatch.setattr(inputs, "MATCHES_PAGE", 2)
    races = [ana.create(["ana", "open"])["id"] for _ in range(5)]
    hunt = ben.create(["ben", "bot:casual", "bot:casual"], "white-whale")["id"]

    def listed(query):
        page = visitor.get(f"matches/?{query}")
        rest = listed(page["next"].partition("?")[2]) if page["next"] else []
        return [match["id"] for match in page["results"]] + rest

    assert listed("") == [hunt, *reversed(races)]
    assert listed("player=ANA") == listed("status=Open") == races[::-1]
    assert listed("game=white-whale") == listed("player=bot:casual") == [hunt]
    assert listed("game=white-whale&status=open") == listed("player=bot:") == []


def test_resigning_hands_the_seat_to_a_stand_in(ana, ben, cy, visitor):
    match = MatchFactory(game="white-whale", players=[ana.player, ben.player, cy.player])
    ana.move(match, "start a1")

    after = ben.act(match, "resign")

    assert (after["status"], after["seats"][1]["status"]) == ("active", "resigned")
    assert after["you"]["legal_moves"] == ben.get("inbox/")["results"] == []
    assert ben.move(match, "end", status=403)["code"] == "resigned"
    assert Match.objects.get().bot_due_at
    assert cy.act(match, "resign")["result"] == {
        "reason": "resigned",
        "winners": [0],
        "places": [1, 3, 2],
    }
    assert ana.act(match, "resign", 409)["code"] == "not_active"
    assert visitor.act(match, "resign", 401)["code"] == "not_authenticated"


def test_only_its_creator_cancels_a_match_before_the_start(ana, ben):
    match = ana.create(["ana", "open", "open"])
    ben.act(match, "join")

    assert ben.act(match, "cancel", 403)["code"] == "not_creator"
    assert ana.act(match, "cancel")["status"] == "cancelled"


def test_a_running_match_is_cancelled_by_all_its_people_or_after_a_silence(
    ana, ben, cy, monkeypatch
):
    agreed, silent = MatchFactory.create_batch(2, players=[ana.player, ben.player, "bot:random"])
    assert cy.act(agreed, "cancel", 403)["code"] == "not_seated"

    today = timezone.now()
    asked = ana.act(agreed, "cancel")
    assert (asked["status"], asked["cancel_requests"]) == ("active", [0])
    done = ben.act(agreed, "cancel")
    assert (done["status"], done["result"], done["waiting_on"]) == ("cancelled", None, [])

    for days, status in ((13, "active"), (14, "cancelled")):
        monkeypatch.setattr(timezone, "now", lambda days=days: today + timedelta(days=days))
        assert ben.act(silent, "cancel")["status"] == status


def test_those_who_resigned_have_no_say_in_cancelling(ana, ben, cy):
    agreed = MatchFactory(players=[ana.player, ben.player, cy.player])
    left = MatchFactory(players=[ana.player, "bot:random", "bot:random"])
    ana.act(agreed, "cancel")
    ben.act(agreed, "cancel")

    assert cy.act(agreed, "resign")["status"] == "cancelled"
    ana.act(left, "resign")
    assert ana.act(left, "cancel", 403)["code"] == "not_seated"


def test_a_match_of_an_unknown_title_leaves_the_lists_working(ana):
    gone, kept = ana.create(["ana", "open"]), ana.create(["ana", "open"])
    Match.objects.filter(id=gone["id"]).update(game="gone")

    assert [match["id"] for match in ana.get("matches/")["results"]] == [kept["id"]]


def test_seats_at_a_shared_screen_keep_their_names_in_any_order(ana):
    names = [None, "Grandma", None]
    for _ in range(6):
        match = ana.create(["ana", "ana", "bot:random"], names=names, seating="random")
        assert {(seat["player"], seat["name"]) for seat in match["seats"]} == {
            ("ana", None),
            ("ana", "Grandma"),
            ("bot:random", None),
        }
    assert "Grandma" in ana.events(match)[1]["text"]
    assert "hold yourself" in ana.create(["ana", "open"], names=["A", "B"], status=400)["detail"]
