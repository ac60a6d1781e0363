import pytest
from msgspec.structs import replace

from games.engine.match.move_lists import play_list
from games.engine.words.turn_choices import turn_choices
from games.titles.white_whale import TITLE
from games.titles.white_whale.rules.position import WHALE
from tests.games.titles.white_whale.test_rules import set_up
from tests.playing import started

OPTIONS = TITLE.options.read({}, 3)


def offered(sea, seat):
    return {choice.kind: choice for choice in turn_choices(TITLE, sea.position, OPTIONS, seat)}


def test_a_boat_is_offered_turns_that_differ_in_kind():
    hands = {1: ["harpoon", "rope", "first-aid"]}
    choices = offered(set_up(1, at="f2", boats=("f6", "d7"), crews=(3, 1), hands=hands), 1)

    assert {kind: choice.text for kind, choice in choices.items()} == {
        "Attack and rope": "Row to f4, throw a Harpoon and a Rope Harpoon (3 damage), and end",
        "Attack": "Row to f4, throw a Harpoon (2 damage), and end",
        "Help": "Row to d6, give First Aid to boat 2 (+1 crew), and end",
        "Flee": "Row to d6 and end",
        "Close in": "Row to g5 and end",
        "Stay": "Stay on f6 and end",
    }


def test_a_sprint_is_spent_only_when_it_adds_damage():
    hands = {1: ["harpoon", "harpoon", "sprint"]}
    near, far = (set_up(1, at=at, boats=("f6", "a1"), hands=hands) for at in ("f2", "f1"))

    assert offered(near, 1)["Attack"].text == "Row to f4, throw 2 Harpoons (4 damage), and end"
    assert offered(far, 1)["Attack"].moves == ("move f4", "sprint f3", "harpoon", "harpoon", "end")


def test_a_winning_turn_stops_at_the_blow_that_wins():
    sea = set_up(1, boats=("f6", "a1"), hands={1: ["harpoon", "harpoon"]}, hit_points=2)

    assert offered(sea, 1)["Attack"].moves == ("harpoon",)
    assert offered(sea, 1)["Attack"].text == "Throw a Harpoon (2 damage) and win"


def test_a_hand_that_is_larger_than_the_crew_keeps_its_best_cards():
    hands = {1: ["harpoon", "keen-eye", "first-aid"]}
    sea = set_up(1, at="a1", boats=("k11", "k6"), crews=(1, 3), hands=hands)

    assert offered(sea, 1)["Stay"].moves == ("discard first-aid", "discard keen-eye", "end")


def test_a_whale_that_has_not_swum_since_it_submerged_is_harpooned_in_one_reply():
    sea = set_up(1, boats=("f6", "a1"), hands={1: ["harpoon", "keen-eye"]}, submerged=True)

    assert offered(sea, 1)["Attack"].moves[:2] == ("keen-eye", "harpoon")


def test_nothing_follows_a_keen_eye_that_would_show_something_and_no_secret_changes_a_choice():
    twins = [
        set_up(
            1,
            at=at,
            boats=("f6", "a1"),
            hands={WHALE: [whales], 1: ["harpoon", "keen-eye"], 2: [other_boats]},
            submerged=True,
            last_seen="f4",
            drift=2,
        )
        for at, whales, other_boats in (("f5", "smash", "sprint"), ("d2", "dive", "rope"))
    ]
    one, other = (offered(sea, 1) for sea in twins)

    assert one == other
    assert list(one) == ["Flee", "Look", "Stay"]
    assert one["Look"].moves == ("keen-eye",)


@pytest.mark.parametrize(
    ("sprints", "ropes", "first"),
    [
        (2, 0, "Sprint twice to h7 and get out of reach"),
        (2, 1, "Sprint twice to h7 and get out of reach"),
        (1, 0, "Stay on f5 and lose 1 crew, since you cannot get out of reach"),
    ],
)
def test_a_dodge_is_a_whole_escape_or_is_not_offered(sprints, ropes, first):
    hands = {WHALE: ["smash"], 1: ["sprint"] * sprints}
    sea = set_up(WHALE, boats=("f5", "a1"), ropes=(ropes, 0), hands=hands)
    sea.play(WHALE, "smash")

    choices = list(offered(sea, 1).values())

    assert choices[0].text == first
    assert choices[-1].moves == ("brace",)


def test_the_whale_discards_first_so_that_its_turn_can_end_itself_after_the_answer():
    sea = set_up(WHALE, hands={WHALE: ["charge", "dive"]})

    assert offered(sea, WHALE)["Charge"].moves == ("discard dive", "charge 1", "end")


def test_the_whale_is_told_the_ropes_toll_and_is_offered_no_attack_that_would_kill_it():
    hands = {WHALE: ["dive", "submerge"]}
    strong, weak = (set_up(WHALE, ropes=(1, 0), hands=hands, hit_points=n) for n in (2, 1))

    assert offered(strong, WHALE)["Dive"].text == (
        "Dive at boat 1 (costs 1 hit point), submerge, and end"
    )
    assert list(offered(weak, WHALE)) == ["Stay"]


def test_a_whale_that_must_swim_goes_where_its_smash_reaches_most_boats():
    sea = set_up(WHALE, at="f1", boats=("f6", "d4"), hands={WHALE: ["smash", "submerge"]})
    sea.position = replace(sea.position, phase="swim", steps_left=3)

    assert offered(sea, WHALE)["Smash"].text == "Swim to f4, smash boats 1 and 2, submerge, and end"


def test_either_side_can_win_by_always_replying_1():
    winners = set()
    for seed in range(10):
        draft = started(TITLE, seed=seed)
        while not draft.state.is_over:
            seat = draft.waiting_on[0]
            play_list(
                draft, seat, turn_choices(TITLE, draft.state.position, OPTIONS, seat)[0].moves
            )
        winners.add(draft.state.result.winners)

    assert {(WHALE,), (1, 2)} <= winners
