"""Choosing a site and a match, pairing seats, and going back to play by hand."""

import json
from collections import Counter

import pytest

from games.engine.contract.events import Clock
from tests.api import Api, play_out
from tests.exports.tts import saves
from tests.exports.tts.fake_game import Game
from tests.exports.tts.fake_web import Reply
from tests.exports.tts.live.tables import Table, approval, box_from, caught_up, hand_in, hunt
from tests.factories import MatchFactory, PlayerFactory
from tests.playing import started

pytestmark = pytest.mark.any_database

SITE = "https://games.example.org"


@pytest.mark.parametrize(
    ("site_box", "match_box", "read"),
    [
        (" Games.Example.org/ ", " K3V9x2mq ", (SITE, "k3v9x2mq")),
        (f"{SITE}/whales/matches/k3v9x2mq/replay/?at=4", "", (f"{SITE}/whales", "k3v9x2mq")),
        ("https://elsewhere.example.org", f"{SITE}/matches/k3v9x2mq/#log", (SITE, "k3v9x2mq")),
        ("localhost:8000", "", ("http://localhost:8000", None)),
        ("192.168.1.4:8000", "no such thing!", ("http://192.168.1.4:8000", None)),
        ("localhost.example.org", "", ("https://localhost.example.org", None)),
        ("[::1]:8000", "", ("http://[::1]:8000", None)),
        ("games.example.org:port", "", (None, None)),
        ("ftp://games.example.org", "", (None, None)),
        ("https://игры.example.org", "", (None, None)),
        ("", "", (None, None)),
    ],
)
def test_an_address_is_read_as_people_type_it(site_box, match_box, read):
    game = Game(saves.boxed_save(saves.FREE_WILLY))

    assert game.script.read_address(site_box, match_box) == read


def test_with_no_site_the_table_asks_for_one_and_a_guest_cannot_give_it():
    table = Table(saves.boxed_save(saves.FREE_WILLY))
    table.wait(3)

    assert [e.get("text") for e in table.seen_by("White").values() if e.get("text")] == [
        "Play online"
    ]
    table.type_in("site", SITE, "White")
    assert "host must first type" in table.push("White", "Pair my seat")
    assert "site" in table.seen_by("Red") and "site" not in table.seen_by("White")


def test_a_save_of_a_match_knows_its_site_and_gives_up_the_hand_that_it_held(
    network, ana, ben, cy, visitor
):
    match = hunt(ana, ben, cy)
    table = Table(ben.read(match, "exports/tts/"), network=network).settle()
    assert table.names_in_hand("Red") == hand_in(ben.read(match))[1]
    assert [table.screen.by_id[box].get("text") for box in ("site", "match")] == [
        network.site,
        match.id,
    ]

    assert "host must pair or watch first" in table.push("Red", "Pair my seat")
    assert "ends the game on the table" in table.push("White", "Watch")
    table.push("White", "Watch")
    caught_up(table, visitor, match)

    assert table.status == f"Watching match {match.id}."
    names = {card["Nickname"] for card in saves.cards_in(table.saved()["ObjectStates"])}
    assert names == {"Whale card", "Whaler card"}


def test_a_spectators_table_follows_a_smaller_match_with_other_options(
    table_for, ana, ben, cy, visitor
):
    match = hunt(ana, ben, cy, options={"hit_points": 7, "whaler_deck": {"harpoon": 12}})
    table = table_for(match, seats=4).watch(ana.read(match))
    play_out(match, ana, ben, cy, limit=5)

    table.check(caught_up(table, visitor, match))

    assert table.space_of("Boat 3") is None
    assert "Green: Boat 2 (cy)" in table.note and "Blue" not in table.note
    assert not table.may("Red", "PickUp", "Boat 1")
    assert table.click("End turn", "White").startswith("The site runs this match")
    assert not any("Authorization" in call.headers for call in table.network.calls)


@pytest.mark.parametrize(
    ("box", "why"),
    [
        ({"game": "free-willy"}, "is a game of White Whale"),
        ({"options": {"radius": 4}}, "is on another board"),
        ({"seats": 3}, "has more seats than this table"),
    ],
)
def test_a_table_that_does_not_fit_says_where_to_get_one_and_keeps_its_game(network, ana, box, why):
    match = ana.create(["ana", *["bot:random"] * 3], "white-whale")
    table = Table(box_from(network, **{"game": "white-whale"} | box), network=network).settle()
    before = table.snapshot()["ObjectStates"]

    table.watch(match)

    page = f"/matches/{match['id']}/exports/"
    assert table.status == f"That match {why}. Load its own table, from {network.site}{page}"
    assert table.saved()["ObjectStates"] == before and "is_live" not in table.state
    assert ana.client.get(page).status_code == 200


def test_a_private_match_is_followed_by_pairing_to_its_very_end(table_for, ana, ben, cy):
    match = hunt(ana, ben, cy, visibility="private")
    table = table_for(match, seated=["Blue"]).watch(ana.read(match))
    assert table.status.startswith("That match is private")

    assert table.pair("Blue", approval(ben, match)) == "Red"
    play_out(match, ana, ben, cy, limit=8)
    ana.act(match, "resign")
    caught_up(table, ben, match)

    assert table.said[-1] == "Boat 1 (ben) and Boat 2 (cy) won by resignation."
    assert table.status == f"Match {match.id} is over." and table.panel("Red") == ""
    asked = len(table.network.calls)
    table.wait(30)
    assert len(table.network.calls) == asked and table.told == []


def test_a_seat_can_pair_before_the_start(table_for, ana, ben):
    match = ana.create(["open", "ana"])
    table = table_for(match, seated=["Green"])

    table.pair("Green", approval(ana, match))
    assert table.panel("Green") == "Your seat is paired\nThe match has not begun."
    assert table.note.endswith("Waiting for 1 more to join.")
    ben.act(match, "join")

    table.know_the_board(ana.read(match)).check(caught_up(table, ana, match))
    assert list(table.people) == ["White"]


def test_the_site_learns_who_shares_a_table(table_for, ana, ben, cy):
    clock = Clock(turn_seconds=600)
    match = hunt(ana, ben, cy, rated=True, seating="random", clock=clock)
    whale, boat, _ = sorted((ana, ben, cy), key=lambda api: api.read(match)["you"]["seat"])
    table = table_for(match)

    code = table.code_for("White")
    assert code not in table.panel("Red")
    assert table.push("Red", "Pair my seat") == "Wait until White has paired."
    whale.act(match, "pairings", user_code=code)
    table.until(lambda: "your turn" in table.panel("White"))

    assert table.panel("White").endswith("You have 9 minutes left.")
    refused = boat.act(match, "pairings", 409, user_code=table.code_for("Red"))
    assert refused["code"] == "other_side"


def test_a_paired_table_keeps_to_its_site_whatever_is_typed(table_for, ana, ben, cy):
    match = hunt(ana, ben, cy)
    table = table_for(match)
    table.pair("White", approval(ana, match))

    table.type_in("match", "https://spyhop.invalid/matches/k3v9x2mq/")
    assert table.push("White", "Watch").startswith("Seats are paired here")
    table.code_for("Red")

    asked = [call for call in table.network.calls if call.path.endswith("/pairings/")][-1]
    assert asked.url.startswith(table.network.site) and "Authorization" in asked.headers


def test_a_proxy_that_asks_for_a_password_ends_no_pairing(table_for, ana, ben, cy):
    match = hunt(ana, ben, cy)
    table = table_for(match)
    table.pair("White", approval(ana, match))
    table.network.mishap = lambda call, send: Reply(401, "<h1>Who are you?</h1>")

    table.push("Red", "Pair my seat")
    table.until(lambda: table.told)

    assert table.told == [("Red", "No Spyhop site answered at http://testserver.")]
    assert "Your cards" in table.panel("White")


def test_a_code_runs_out(table_for, ana, days):
    table = table_for(ana.create(["ana", "bot:random"]))
    table.code_for("Red")

    days.skip(11 * 60)
    table.until(lambda: table.told)

    assert "expired" in table.told[0][1] and table.panel("Red") == ""


def test_leaving_a_match_puts_the_whole_box_back(table_for, ana, ben, cy):
    match = hunt(ana, ben, cy)
    table = table_for(match)
    table.pair("White", approval(ana, match))

    assert "unpairs every seat" in table.push("White", "Play by hand")
    table.push("White", "Play by hand")
    table.settle()
    asked = len(table.network.calls)
    assert table.press("Set up", "White") is None

    now, boxed = (
        saves.cards_in(save["ObjectStates"]) for save in (table.saved(), table.first_save)
    )
    assert Counter(c["CardID"] for c in now) == Counter(c["CardID"] for c in boxed)
    assert [len(table.hand(colour)) for colour in table.colours] == [4, 3, 3, 3]
    assert "ana" not in table.note and len(table.network.calls) == asked


NAMES = ("Иван", "Đức", "Wałęsa", "Staś")


def test_names_outlast_a_save_of_a_game_by_hand():
    state = started(saves.FREE_WILLY, 4).state
    game = Game(saves.save_of(saves.position_of(saves.FREE_WILLY, state, None, NAMES)))

    game = game.reloaded()
    game.press("Path", "Red")

    assert game.note.endswith("White: press Spin.")
    assert all(f"({name})" in game.note for name in NAMES)
    assert game.script.JSON.encode(game.to_lua(list(NAMES[:3]))) == '["?ван", "?ức", "Wał?sa"]'


def test_names_in_a_match_are_whole_and_are_never_markup(network, table_for, db):
    players = [Api(PlayerFactory(username=name)) for name in NAMES[:3]]
    match = MatchFactory(players=[api.player for api in players])
    # No form takes such a name today.
    type(players[0].player).objects.filter(username="Đức").update(username="Staś [b]<i>{en}")
    table = table_for(match).watch({"id": match.id})
    play_out(match, *players, limit=2)
    caught_up(table, players[0], match)

    table = table.load()
    caught_up(table, players[0], match)

    assert all(name in table.note for name in ("Иван", "Wałęsa", "Staś (b)(i)(en)"))
    assert json.loads(table.script.onSave()) == {
        "address": {"site": network.site, "match": match.id},
        "is_live": True,
        "jobs": [],
        "glides": [],
    }
