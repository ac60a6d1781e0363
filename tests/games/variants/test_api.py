"""Saving variants over REST, and playing and exporting them."""

import pytest

from games.matches.play import rematching
from games.matches.store.rebuild import rebuild_all
from games.variants import saving
from games.web import personal_data
from tests.games.variants.conftest import ROUTE, SHORT

BOTS = ["bot:casual"] * 3
RATED = {"rated": True, "seating": "random", "clock": {"turn_seconds": 600}}


def listed(api):
    return [one["id"] for one in api.get(ROUTE)["results"] if not one["built_in"]]


def hunt(api, seats=("ana", "open", "open"), **settings):
    return api.create(list(seats), "white-whale", **settings)


def test_the_list_has_standard_first_and_only_ones_own(ana, ben, visitor, short):
    assert visitor.get(ROUTE)["results"][0]["id"] == "standard"
    assert (listed(ana), listed(ben), listed(visitor)) == ([short], [], [])
    assert visitor.get(f"{ROUTE}{short}/") == SHORT | {
        "id": short,
        "game": "white-whale",
        "seat_counts": [3, 4],
        "built_in": False,
    }
    visitor.post(ROUTE, SHORT, 401)


def test_options_are_saved_in_clean_spelling_so_that_those_by_seats_replace_them(ana):
    body = {"options": {"Hit Points": "9"}, "options_by_seats": {" 4": {"HIT-POINTS": 18.0}}}

    saved = ana.post(ROUTE, {"name": "  Our \n rules ", **body}, 201)

    assert (saved["name"], saved["options"]) == ("Our rules", {"hit_points": 9})
    assert hunt(ana, ["ana", *BOTS], variant=saved["id"])["options"]["hit_points"] == 18


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ({"name": "x" * 61}, "1 to 60 characters"),
        ({"name": " STANDARD"}, "is a built-in variant"),
        ({"name": "a\u202eb"}, "invisible"),
        ({"options": {"radius": 9}}, "radius must be a whole number from 3 to 8"),
        ({"options": {"whale_deck": {"dive": 1}}}, "must hold 8 to 60 cards"),
        ({"options_by_seats": {"2": {}}}, 'can name 3 or 4 seats, not "2"'),
        ({"options_by_seats": {"3": {"radius": 1}}}, "With 3 seats, radius must be"),
        ({"options_by_seats": {"3": {}}, "seat_counts": [4]}, 'can name 4 seats, not "3"'),
        ({"seat_counts": [5]}, 'can name 3 or 4 seats, not "5"'),
    ],
)
def test_a_bad_variant_is_refused_with_its_cause(ana, body, why):
    assert why in ana.post(ROUTE, {"name": "Ours"} | body, 400)["detail"]
    assert listed(ana) == []


def test_anyone_plays_a_variant_by_its_id_or_link_at_each_number_of_seats(ben, short):
    three = hunt(ben, ["ben", *BOTS[1:]], variant=f" {short.upper()} ")
    four = hunt(ben, ["ben", *BOTS], variant=f"https://club.test/{ROUTE}{short}/")

    shown = [
        (m["variant"], m["options"]["radius"], m["options"]["hit_points"]) for m in (three, four)
    ]
    assert shown == [(short, 4, 7), (short, 4, 20)]
    assert [wrong for _, wrong in rebuild_all(check_only=True)] == [None, None]


def test_a_variant_that_does_not_fit_the_match_is_refused(ana, short):
    for_four = ana.post(ROUTE, {"name": "Four", "seat_counts": [4]}, 201)["id"]

    def why(**settings):
        return hunt(ana, status=400, **settings)["detail"]

    assert "not both" in why(variant=short, options={"radius": 3})
    assert 'has no variant "nope"' in why(variant="nope")
    assert "is for 4 seats, not 3" in why(variant=for_four)
    other_game = ana.create(["ana", "open"], status=400, variant=short)
    assert "is for White Whale, not Free Willy" in other_game["detail"]


def test_only_built_in_variants_are_rated(ana, tough):
    same_as_standard = ana.post(ROUTE, {"name": "Plain"}, 201)["id"]

    assert hunt(ana, variant="standard", **RATED)["rated"]
    assert hunt(ana, variant=tough, **RATED)["options"]["hit_points"] == 13
    assert "built-in" in hunt(ana, variant=same_as_standard, status=400, **RATED)["detail"]


def test_a_variant_that_is_off_its_list_still_plays_and_a_rematch_keeps_it(ana, ben, short):
    match = hunt(ben, ["ben", *BOTS[1:]], variant=short)
    ben.act(match, "resign")

    assert ben.send("DELETE", f"{ROUTE}{short}/").status_code == 403
    assert ana.send("DELETE", f"{ROUTE}{short}/").status_code == 204

    assert listed(ana) == []
    again = ben.read(rematching.rematch(match["id"], ben.player))
    assert (again["variant"], again["options"]) == (short, match["options"])


def test_nothing_changes_a_variant(ana, short):
    for method in ("PUT", "PATCH"):
        assert ana.send(method, f"{ROUTE}{short}/", {"options": {}}).status_code == 405


def test_the_quota_counts_the_list_and_the_day(ana, short, settings, monkeypatch):
    settings.SPYHOP_RATE_LIMIT = True
    monkeypatch.setattr(saving, "MAX_VARIANTS", 1)
    monkeypatch.setattr(saving, "MAX_VARIANTS_A_DAY", 2)

    assert "off your list" in ana.post(ROUTE, SHORT, 429)["detail"]
    ana.send("DELETE", f"{ROUTE}{short}/")
    ana.send("DELETE", f"{ROUTE}{ana.post(ROUTE, SHORT, 201)['id']}/")
    assert "tomorrow" in ana.post(ROUTE, SHORT, 429)["detail"]


def test_a_deleted_account_leaves_its_options_and_not_its_words(ana, ben, short):
    assert [one["name"] for one in personal_data.export_data(ana.player)["variants"]] == [
        SHORT["name"]
    ]

    personal_data.delete(ana.player)

    left = ben.get(f"{ROUTE}{short}/")
    assert (left["name"], left["options"]) == ("House rules", SHORT["options"])


def test_a_save_has_the_variants_options_and_its_name_as_plain_text(ana, visitor):
    id = ana.post(ROUTE, {"name": "[b]Tiny", "options": {"radius": 3}}, 201)["id"]

    by_id = visitor.get(f"games/white-whale/exports/tts/?variant={id}")
    by_options = visitor.get('games/white-whale/exports/tts/?options={"radius":3}')

    assert by_id["ObjectStates"] == by_options["ObjectStates"]
    assert by_id["SaveName"].endswith("Tiny") and "[b]" not in by_id["SaveName"]
