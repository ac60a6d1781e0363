"""Standing orders, and turns sent ahead."""

import re

import pytest

from games.matches.play import moving
from tests.games.matches.scripted import dealt, smashed_at

WHALE, IDLE, SPRINTER = "smash smash dive dive", "harpoon harpoon rope", "sprint sprint harpoon"


@pytest.fixture
def people(ana, ben, cy):
    return [ana.player, ben.player, cy.player]


def route(match, name):
    return f"matches/{match.id}/{name}/"


def moves_of(api, match, seat):
    played = (e for e in api.events(match) if e["type"] == "move.played" and e["seat"] == seat)
    return [event["data"]["move"] for event in played]


@pytest.mark.parametrize(
    ("order", "hand", "whale", "answer"),
    [
        ("ask", SPRINTER, "e5", None),
        ("ask", IDLE, "e5", ["brace"]),
        ("always-ask", IDLE, "e5", None),
        ("never", SPRINTER, "e5", ["brace"]),
        ("auto", SPRINTER, "d4", ["sprint f7"]),
        ("auto", SPRINTER, "e5", ["sprint f7", "sprint f8"]),
        # One Sprint cannot escape from next to the Whale, so it is kept.
        ("auto", "sprint harpoon rope", "e5", ["brace"]),
    ],
)
def test_a_standing_order_answers_an_attack_or_asks(
    people, ana, ben, cy, order, hand, whale, answer
):
    match = dealt(people, WHALE, hand, IDLE)
    assert ben.put(route(match, "orders"), {"dodge": order}) == {"dodge": order}
    ana.move(match, f"start {whale}")
    ben.move(match, "end")
    cy.move(match, "end")

    after = ana.move(match, f"move {whale}", "smash")

    assert after["waiting_on"] == ([0] if answer else [1])
    assert moves_of(ana, match, 1)[1:] == (answer or [])
    assert after["view"]["boats"][0]["crew"] == (2 if answer == ["brace"] else 3)


def test_an_order_given_during_an_attack_answers_it(people, ana, ben):
    match = smashed_at(people, SPRINTER, IDLE)

    ben.put(route(match, "orders"), {" Dodge": "NEVER "})

    assert ana.read(match)["waiting_on"] == [0]


def test_orders_are_refused_with_a_reason_and_are_ones_own(people, ben, cy, visitor):
    match = dealt(people, WHALE, IDLE, IDLE)
    orders = route(match, "orders")

    assert 'Did you mean "auto"?' in ben.put(orders, {"dodge": "atuo"}, 400)["detail"]
    assert 'Did you mean "dodge"?' in ben.put(orders, {"doge": "auto"}, 400)["detail"]
    assert ben.put(orders, ["auto"], 400)["errors"] == {"body": ["It must be a JSON object."]}
    ben.put(orders, {"dodge": "Always Ask"})
    assert (ben.get(orders), cy.get(orders)) == ({"dodge": "always-ask"}, {"dodge": "ask"})
    visitor.get(orders, 401)


@pytest.fixture
def hunt(people, ana):
    """It is boat 1's turn, with the Whale 4 from both boats."""
    match = dealt(people, WHALE, IDLE, "harpoon keen-eye first-aid")
    ana.move(match, "start f2")
    return match


def test_a_turn_sent_ahead_is_played_when_it_comes(hunt, ana, ben, cy):
    sent = cy.put(route(hunt, "ahead"), {"moves": ["Move F4", "harpoon", "end"]})
    assert (sent["moves"], sent["warning"]) == (["move f4", "harpoon", "end"], None)

    after = ben.move(hunt, "end")

    assert (after["waiting_on"], after["view"]["whale"]["hit_points"]) == ([0], 8)
    assert moves_of(ana, hunt, 2) == ["move f4", "harpoon", "end"]
    assert cy.get(route(hunt, "ahead"))["moves"] == []


def test_it_is_secret_until_then(hunt, ana, ben, cy, visitor):
    def seen():
        pages = []
        for api in (ana, ben):
            api.client.force_login(api.player)
            pages.append(api.client.get(f"/matches/{hunt.id}/updates/?version=1").json())
        inboxes = [api.get("inbox/") for api in (ana, ben)]
        return pages, inboxes, [(api.read(hunt), api.events(hunt)) for api in (ana, ben, visitor)]

    before = seen()
    cy.put(route(hunt, "ahead"), {"moves": ["move f4", "harpoon", "end"]})
    cy.put(route(hunt, "orders"), {"dodge": "never"})

    assert without_csrf(seen()) == without_csrf(before)


def without_csrf(shown):
    return re.sub(r"value=\\?.[0-9A-Za-z]{64}", "", repr(shown))


def test_a_list_that_no_longer_fits_is_dropped_whole(hunt, ana, ben, cy):
    sent = cy.put(route(hunt, "ahead"), {"moves": ["move f7", "first-aid 1", "end"]})
    assert '"first-aid 1" cannot be played' in sent["warning"]

    assert ben.move(hunt, "end")["waiting_on"] == [2]

    assert moves_of(ana, hunt, 2) == []
    assert '"first-aid 1" cannot be played' in cy.get(route(hunt, "ahead"))["dropped"]


def test_it_can_be_replaced_or_taken_back(hunt, ben, cy):
    cy.put(route(hunt, "ahead"), {"moves": ["end"]})
    assert cy.put(route(hunt, "ahead"), {"moves": ["move f7"]})["moves"] == ["move f7"]

    assert cy.send("DELETE", route(hunt, "ahead")).json()["moves"] == []
    assert moves_of(cy, ben.move(hunt, "end"), 2) == []


def test_a_list_that_arrives_just_after_its_turn_began_is_played(hunt, ben, cy):
    ben.move(hunt, "end")

    cy.put(route(hunt, "ahead"), {"moves": ["move f7", "end"]})

    assert moves_of(cy, hunt, 2) == ["move f7", "end"]


def test_only_a_boat_whose_turn_is_still_to_come_this_round_can_send_one(hunt, ana, ben, cy):
    ending = {"moves": ["end"]}
    assert ana.put(route(hunt, "ahead"), ending, 409)["code"] == "not_ahead"
    assert cy.put(route(hunt, "ahead"), {"moves": ["mvoe f4"]}, 400)["code"] == "unreadable_move"
    ben.move(hunt, "end")
    cy.move(hunt, "end")

    assert "once the Whale has ended" in cy.put(route(hunt, "ahead"), ending, 409)["detail"]
    race = ana.create(["ana", "bot:random"])
    assert (
        "no turns to send"
        in ana.put(f"matches/{race['id']}/ahead/", {"moves": ["path"]}, 409)["detail"]
    )


def test_a_warning_is_no_free_look_at_a_hidden_whale(people, cy):
    def warning(swim):
        match = dealt(people, "submerge submerge smash dive", IDLE, "harpoon keen-eye first-aid")
        boats = [(1, ["end"]), (2, ["end"])]
        script = [(0, ["start f3"]), *boats, (0, ["move f3", "submerge", "end"]), *boats]
        for seat, moves in [*script, (0, [f"move {swim}", "submerge", "end"])]:
            moving.play_moves(match.id, people[seat], moves=moves)
        return cy.put(route(match, "ahead"), {"moves": ["keen-eye", "harpoon", "end"]})

    in_reach, out_of_reach = warning("f5"), warning("d1")

    assert in_reach == out_of_reach
    assert in_reach["warning"] is None
