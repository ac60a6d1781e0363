"""A table holds no token where it could be saved, and no secret of a seat that is not paired."""

import json
import re
from itertools import islice
from math import dist

import pytest

from games.matches.store import event_store
from tests.api import Api
from tests.exports.tts import saves
from tests.exports.tts.fake_web import BROKEN, InProcess
from tests.exports.tts.live.tables import (
    Table,
    approval,
    box_from,
    caught_up,
    hand_in,
    hunt,
    scene_and_kit,
)
from tests.factories import PlayerFactory
from tests.games.matches.reading.test_secrets import twins

pytestmark = pytest.mark.any_database

DIVER = "Whale under water"


def everything_sent(api, match, after):
    """Each answer, byte for byte, that a table which is paired with this player can ask for."""
    routes = [f"tabletop/?after={seq}" for seq in (0, *after)] + ["tabletop/seat/"]
    return [api.send("GET", f"matches/{match.id}/{route}").content for route in routes]


@pytest.mark.parametrize(("seat", "secret"), [(0, "card"), (1, "card"), (1, "swim")])
def test_twin_matches_give_a_paired_table_the_same_bytes(db, seat, secret):
    players = PlayerFactory.create_batch(3)
    api = Api(players[seat])
    pairs = list(islice(filter(None, (twins(players, seat, secret, n) for n in range(7))), 2))
    assert len(pairs) == 2

    for pair in pairs:
        both = [event_store.insert(draft) for draft in pair]
        after = range(both[0].state.version, 0, -9)[:12]
        one, other = (everything_sent(api, match, after) for match in both)
        assert one == other and b'"steps":[{' in one[-2]

    # The comparison would notice: the Whale's own seat is told of the swim, and only its seat.
    if secret == "swim":
        one, other = (everything_sent(Api(players[0]), match, after) for match in both)
        assert one[:-1] == other[:-1] and one[-1] != other[-1]


def all_of(table, match):
    """What a table would save and has said, less what differs by chance."""
    # Lua makes the piles in no fixed order.
    things = sorted(re.sub(r'"GUID": "\w+"', "", json.dumps(t.data)) for t in table.things)
    rest = table.saved() | {"ObjectStates": things}
    return json.dumps([rest, table.said, table.told]).replace(match.id, "")


def test_twin_matches_leave_a_paired_table_the_same(db):
    players = PlayerFactory.create_batch(3)
    api, ends = Api(players[1]), []

    for draft in next(pair for seed in range(9) if (pair := twins(players, 1, "swim", seed))):
        match, network = event_store.insert(draft), InProcess()
        table = Table(box_from(network, "white-whale"), network=network).settle()
        table.pair("Red", approval(api, match))
        caught_up(table, api, match)
        ends.append(all_of(table, match))

    assert ends[0] == ends[1] and "Your cards" in ends[0]


@pytest.fixture
def match(ana, ben, cy):
    """The Whale went under on a2, and is about to swim unseen."""
    match = hunt(ana, ben, cy, options={"whale_deck": {"submerge": 8}})
    ana.move(match, "start a1"), ben.move(match, "end"), cy.move(match, "end")
    ana.move(match, "move a2", "submerge", "end"), ben.move(match, "end"), cy.move(match, "end")
    return match


@pytest.fixture
def table(table_for, match, ana):
    """The Whale is paired, and has swum to c4 from its panel."""
    table = table_for(match, seated=["White", "Red"])
    table.pair("White", approval(ana, match))
    assert table.lift("White", "Whale") == []
    assert table.drop("White", "Whale", "b3") == "Make this choice in your panel."
    table.push("White", "Swim to ...")
    table.push("White", "c4")
    table.until(lambda: "Stay under" in table.choices("White"))
    table.wait(1)
    return table


def diver_space(table, ana, match):
    return saves.space_of(
        table.saved(), DIVER, scene_and_kit(ana.read(match))[1].mat("Under water")
    )


def assert_no_secret(table, ana, match):
    assert diver_space(table, ana, match) != "c4"
    assert "Submerge" not in table.names_in_hand("White")
    assert not re.search(r"Your cards|Stay under|\bc4\b", table.screen.xml)


def test_a_paired_seats_secrets_are_in_its_own_hand_zone_and_panel(table, match, ana, visitor):
    table.check(visitor.read(match), hand_in(ana.read(match)))

    assert diver_space(table, ana, match) == "c4" and table.space_of("Whale") == "a2"
    assert all({"Red", "Grey"} <= card.hidden_from for card in table.hand("White"))
    public = [
        table.said,
        table.note,
        table.state,
        [e.attrib for e in table.seen_by("Red").values()],
    ]
    assert not re.search(r"\bc4\b|Your cards", str(public))
    assert "spy_" in str(table.network.calls[-1].headers) and "spy_" not in json.dumps(
        table.saved()
    )


def test_a_pairing_stays_with_its_person_when_they_change_seats(table, match, ana):
    table.change_seat("White", "Grey")
    table.change_seat("Red", "White")

    assert_no_secret(table, ana, match)
    assert table.panel("White") == "" and not table.may("White", "PickUp", "Whale")

    table.change_seat("Grey", "Blue")
    assert "Sit as White to hold them." in table.panel("Blue")
    assert table.names_in_hand("White") == ["Whale card"] * 4


def test_a_revoked_pairing_takes_its_secrets_away_and_the_table_watches_on(table, match, ana):
    [pairing] = ana.read(match, "pairings/")["results"]

    ana.send("DELETE", f"matches/{match.id}/pairings/{pairing['id']}/")
    table.until(lambda: table.status.startswith("Watching"))

    assert_no_secret(table, ana, match)
    assert table.told[-1] == (
        "White",
        "Your pairing has ended. To play on here, press Pair my seat.",
    )


def test_a_load_takes_the_secrets_away_even_while_the_site_is_down(table, match, ana):
    table.network.mishap = lambda call, send: BROKEN

    table = table.load()
    table.wait(0.25)

    assert_no_secret(table, ana, match)
    assert "Authorization" not in table.network.calls[-1].headers


@pytest.mark.parametrize("mishap", [Table.flip, lambda table: table.destroy(table.named(DIVER))])
def test_nobody_else_sees_the_hidden_whale_go_back_to_its_space(table, match, ana, mishap):
    def watch_it():
        for diver in (thing for thing in table.things if thing.name == DIVER):
            going = diver.goal.get("pos", diver.get("pos"))
            assert dist(going, diver.get("pos")) < 0.2

    table.each_frame = watch_it
    mishap(table)
    table.wait(3)

    assert diver_space(table, ana, match) == "c4"
    unseeing = table.named(DIVER).invisible_to
    assert {"Red", "Grey"} <= unseeing and "White" not in unseeing


def test_leaving_takes_the_secrets_away_even_with_a_piece_missing(table, match, ana):
    table.push("White", "Play by hand")
    table.until(lambda: table.now > table.pushed_at + 0.3).destroy(table.named("Boat 2"))
    table.push("White", "Play by hand")

    assert_no_secret(table, ana, match)
    assert not table.named(DIVER).invisible_to


def test_the_whales_own_save_keeps_no_secret_once_it_follows_the_match(db):
    players = PlayerFactory.create_batch(3)
    whale, ends = Api(players[0]), []

    for draft in next(pair for seed in range(9) if (pair := twins(players, 1, "swim", seed))):
        match = event_store.insert(draft)
        table = Table(whale.read(match, "exports/tts/"), network=InProcess()).settle()
        table.push("White", "Watch"), table.push("White", "Watch")
        caught_up(table, whale, match)
        ends.append(all_of(table, match))

    assert ends[0] == ends[1] and "Watching" in ends[0]
