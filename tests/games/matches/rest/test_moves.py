import pytest

from tests.api import play_out
from tests.factories import MatchFactory
from tests.games.matches.scripted import dealt


@pytest.fixture
def hunt(ana, ben, cy):
    """The Whale on f4 and both boats on f6, with boat 1 to play."""
    hands = "smash charge dive dive", "harpoon rope sprint", "sprint sprint harpoon"
    match = dealt([ana.player, ben.player, cy.player], *hands)
    ana.move(match, "start f4")
    return match


def moves_played(api, match):
    return [event["data"] for event in api.events(match) if event["type"] == "move.played"]


def test_a_list_is_read_as_typed_and_played_in_order(hunt, ben):
    answer = ben.move(hunt, "Move  F5", "HARPOON", "Rope Harpoon", "end")

    assert answer["played"] == ["move f5", "harpoon", "rope", "end"]
    assert (answer["unplayed"], answer["waiting_on"]) == (None, [2])
    assert answer["view"]["whale"]["hit_points"] == 7


def test_one_text_with_commas_is_a_list(hunt, ben):
    assert ben.act(hunt, "moves", moves="harpoon, end")["played"] == ["harpoon", "end"]


def test_a_list_with_an_unreadable_move_is_refused_whole(hunt, ben):
    before = ben.read(hunt)

    refused = ben.move(hunt, "harpoon", "edn", status=400)

    assert refused == {
        "code": "unreadable_move",
        "detail": '"edn" is not a move. Did you mean "end"?',
    }
    assert ben.read(hunt) == before


def test_an_illegal_first_move_changes_nothing_and_a_later_one_takes_nothing_back(hunt, ben):
    before = ben.read(hunt)
    why = "a1 is 5 steps away and you have 3."

    assert ben.move(hunt, "move a1", "end", status=409) == {"code": "illegal_move", "detail": why}
    assert ben.read(hunt) == before
    answer = ben.move(hunt, "harpoon", "move a1", "end")
    assert answer["played"] == ["harpoon"]
    assert answer["unplayed"] == {"moves": ["move a1", "end"], "detail": why}


def test_a_list_stops_when_the_turn_ends(hunt, ben):
    answer = ben.move(hunt, "end", "sprint f7")

    assert answer["unplayed"] == {"moves": ["sprint f7"], "detail": "Your turn is over."}


def test_a_last_end_that_was_forced_counts_as_played_and_only_its_seat_can_tell(hunt, ben, cy):
    answer = ben.move(hunt, "harpoon", "discard rope", "discard sprint", "move f9", "end")

    assert (len(answer["played"]), answer["unplayed"]) == (5, None)
    assert moves_played(ben, hunt)[-1] == {"move": "end", "forced": True}
    assert moves_played(cy, hunt)[-1] == {"move": "end"}


def test_a_boat_may_sprint_out_of_turn_which_changes_the_waiting_seats_decision(hunt, ben, cy):
    decision = ben.read(hunt)["you"]["decision"]

    assert cy.move(hunt, "sprint f7")["waiting_on"] == [1]
    assert ben.move(hunt, "end", decision=decision, status=409)["code"] == "stale_decision"


def test_two_boats_answer_a_smash_on_the_same_decision_and_it_resolves_once(hunt, ana, ben, cy):
    ben.move(hunt, "end")
    cy.move(hunt, "end")
    declared = ana.move(hunt, "move f4", "smash", "end")
    assert (declared["unplayed"]["moves"], declared["waiting_on"]) == (["end"], [1, 2])
    inboxes = [api.get("inbox/")["results"] for api in (ana, ben, cy)]
    assert [len(inbox) for inbox in inboxes] == [0, 1, 1]
    decision = inboxes[1][0]["you"]["decision"]

    ben.move(hunt, "brace", decision=decision)
    answer = cy.move(hunt, "sprint f7", decision=decision)

    assert [boat["crew"] for boat in answer["view"]["boats"]] == [2, 3]
    assert [event["type"] for event in ana.events(hunt)].count("attack.resolved") == 1
    assert cy.move(hunt, "sprint f7", decision=decision)["version"] == answer["version"]


def test_a_retry_gets_the_same_answer_however_late_and_plays_nothing(hunt, ben, cy):
    decision = ben.read(hunt)["you"]["decision"]
    first = ben.move(hunt, "harpoon", "end", "rope", decision=decision)
    version = cy.move(hunt, "end")["version"]

    again = ben.move(hunt, "Harpoon", "End", "rope", decision=decision)

    assert (again["played"], again["unplayed"]) == (first["played"], first["unplayed"])
    assert again["version"] == version
    assert ben.move(hunt, "harpoon", decision=decision, status=409)["code"] == "stale_decision"
    assert cy.move(hunt, "harpoon", "end", "rope", decision=decision, status=409)


def test_only_a_seated_player_moves_and_only_while_the_match_runs(ana, ben, cy, visitor):
    match = MatchFactory(players=[ana.player, ben.player])

    assert visitor.move(match, "path", status=401)["code"] == "not_authenticated"
    assert cy.move(match, "path", status=403)["code"] == "not_seated"
    assert cy.read(match)["you"] is None
    assert play_out(match, ana, ben)["result"]["reason"] == "played-out"
    assert ana.move(match, "path", status=409)["code"] == "not_active"
