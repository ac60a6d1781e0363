import pytest
from msgspec.structs import replace

from games.titles.white_whale.rules.hexes import spaces
from games.titles.white_whale.rules.position import WHALE
from games.titles.white_whale.words.guide import GUIDE
from games.titles.white_whale.words.previews import PREVIEWS
from tests.games.titles.white_whale.test_rules import set_up

ATTACKS = {WHALE: ["charge", "smash", "dive"]}


def marked(position, seat, card=None):
    return {m.space: m.damage for m in PREVIEWS.marks(position, seat).marks if m.card == card}


@pytest.mark.parametrize("card", ["harpoon", "rope"])
def test_a_space_is_marked_with_the_damage_that_a_throw_from_it_really_does(card):
    done = {}
    for space in spaces(5):
        sea = set_up(1, boats=(space, "c3"), hands={1: [card]})
        if not PREVIEWS.why_unplayable(sea.position, 1, card):
            done[space] = 10 - sea.play(1, card).whale.hit_points
    position = set_up(1, boats=("f8", "c3"), hands={1: [card]}).position

    assert len(done) == 19
    within_a_move = {space: done[space] for space in ("f6", "f7")}
    assert marked(position, 1) == marked(position, 1, card) == within_a_move


@pytest.mark.parametrize(("sprints", "safe"), [(1, set()), (2, {"d5", "e6", "f7", "g7", "h7"})])
def test_a_threatened_boat_sees_the_nearest_spaces_out_of_reach(sprints, safe):
    sea = set_up(WHALE, crews=(3, 0), hands={WHALE: ["smash"], 1: ["sprint"] * sprints})

    assert set(marked(sea.play(WHALE, "smash"), 1, "sprint")) == safe


def test_no_throw_is_marked_at_a_submerged_whale_until_a_keen_eye():
    sea = set_up(1, hands={1: ["harpoon", "rope", "keen-eye"]}, submerged=True)
    assert marked(sea.position, 1) == {}

    position = sea.play(1, "keen-eye")

    assert (marked(position, 1)["f5"], marked(position, 1, "rope")) == (2, {})


def test_the_whale_sees_where_to_swim_to_attack_and_then_what_each_attack_reaches():
    acting = set_up(WHALE, boats=("f6", "f7"), hands=ATTACKS).position
    swimming = replace(acting, phase="swim", steps_left=1, plays_left=0)

    assert marked(swimming, WHALE, "charge") == {"f5": 1}
    assert marked(swimming, WHALE) == {"e4": 1, "f4": 1, "f5": 2, "g5": 1}
    assert set(marked(acting, WHALE, "charge")) == {"e3", "e4", "f3", "f5", "g4", "g5"}
    assert len(marked(acting, WHALE, "smash")) == 19


@pytest.mark.parametrize("move", ["dive 2", "charge 1", "smash"])
def test_every_attack_while_roped_is_warned_of_at_the_last_hit_point(move):
    def warning(**how):
        return PREVIEWS.warning(set_up(WHALE, hands=ATTACKS, **how).position, WHALE, move)

    assert warning(ropes=(0, 1), hit_points=1).endswith("you would lose the match.")
    assert warning(ropes=(0, 1), hit_points=2) == ""


def test_an_attack_that_would_take_the_last_boat_with_it_is_called_a_draw():
    position = set_up(WHALE, hands=ATTACKS, crews=(1, 0), ropes=(1, 0), hit_points=1).position

    assert PREVIEWS.warning(position, WHALE, "dive 1").endswith("would be a draw.")
    assert PREVIEWS.warning(position, WHALE, "smash").endswith("lose it if a boat dodges.")


@pytest.mark.parametrize(("sprints", "is_f6_fatal"), [(1, True), (2, False)])
def test_the_last_boat_is_warned_of_any_answer_that_cannot_save_it(sprints, is_f6_fatal):
    sea = set_up(WHALE, crews=(1, 0), hands={WHALE: ["smash"], 1: ["sprint"] * sprints})
    position = sea.play(WHALE, "smash")

    assert PREVIEWS.warning(position, 1, "brace").endswith("you would lose the match.")
    assert bool(PREVIEWS.warning(position, 1, "sprint f6")) is is_f6_fatal
    assert PREVIEWS.warning(position, 1, "sprint f4")


def test_a_brace_loses_only_if_the_other_boat_does_not_dodge():
    def warning(crews):
        sea = set_up(WHALE, boats=("f5", "f6"), crews=crews, hands={WHALE: ["smash"]})
        return PREVIEWS.warning(sea.play(WHALE, "smash"), 1, "brace")

    assert warning((1, 1)).startswith("Unless another boat dodges")
    assert warning((1, 2)) == ""


def test_ending_a_turn_is_warned_of_with_a_harpoon_in_reach_or_in_the_last_round():
    def warning(seat, **how):
        position = set_up(seat, hands={1: ["harpoon"]}, **how).position
        return PREVIEWS.warning(replace(position, round=position.round_limit), seat, "end")

    assert warning(1) == "You have not thrown your Harpoon, which would do 2 damage."
    assert warning(1, boats=("f8", "c3")) == warning(1, submerged=True) == ""
    assert "draws the match" in warning(WHALE)


def test_a_dive_that_would_show_an_emptied_boats_hand_must_be_sent():
    def laid_out(crew):
        sea = set_up(WHALE, hands=ATTACKS, crews=(crew, 3), ropes=(1, 0))
        return PREVIEWS.lay_out(sea.position, WHALE, "dive 1")

    assert laid_out(2).boat(1).crew == 1
    assert laid_out(1) is None


@pytest.mark.parametrize(
    ("hand", "how", "is_wasted"),
    [
        ([], {}, True),
        (["harpoon"], {"boats": ("f11", "c3")}, True),
        (["harpoon", "sprint"], {"boats": ("f10", "c3")}, False),
        (["harpoon"], {}, False),
        ([], {"drift": 2}, False),
    ],
)
def test_a_keen_eye_says_what_it_gains_or_warns_that_it_gains_nothing(hand, how, is_wasted):
    position = set_up(1, hands={1: ["keen-eye", *hand]}, submerged=True, **how).position

    assert PREVIEWS.warning(position, 1, "keen-eye").startswith("This gains nothing") is is_wasted
    assert bool(GUIDE.gesture(position, 1, "keen-eye").gain) is not is_wasted


@pytest.mark.parametrize(
    ("boat", "sprints", "ropes", "advice"),
    [
        ("f6", 2, 0, "Play 1 Sprint to get out of reach, or brace."),
        ("f5", 2, 1, "Play 2 Sprints to get out of reach, or brace."),
        ("f5", 1, 0, "You cannot Sprint far enough, so brace."),
        ("f5", 0, 0, "You have no Sprint, so brace."),
    ],
)
def test_a_dodge_says_how_many_sprints_it_takes(boat, sprints, ropes, advice):
    hands = {WHALE: ["smash"], 1: ["sprint"] * sprints}
    sea = set_up(WHALE, boats=(boat, "a6"), ropes=(ropes, 0), hands=hands)

    assert GUIDE.prompt(sea.play(WHALE, "smash"), 1) == f"A Smash is coming! {advice}"


def test_a_sprint_that_cannot_lead_out_of_reach_is_warned_of():
    position = set_up(WHALE, hands={WHALE: ["smash"], 1: ["sprint"] * 2}).play(WHALE, "smash")

    assert PREVIEWS.warning(position, 1, "sprint f6") == ""
    assert PREVIEWS.warning(position, 1, "sprint f4").endswith("still lose 1 crew.")


@pytest.mark.parametrize(
    ("boat", "hand", "steps", "prompt"),
    [
        ("f5", ["harpoon"], 2, "The Whale is in reach. Throw your Harpoon."),
        ("f9", ["rope"], 2, "Row to a marked space to throw (2 steps left)."),
        ("f10", ["rope", "sprint"], 2, "Row and Sprint to a marked space to throw."),
        ("f9", [], 2, "Row to a lit space (2 steps left), or end your turn."),
        ("f9", ["sprint", "first-aid"], 0, "Play Sprint, or end your turn."),
        ("f9", ["harpoon"], 0, "Nothing is in reach. End your turn."),
        (
            "f9",
            ["keen-eye"] * 4,
            0,
            "A crew of 3 keeps 3 cards, so discard 1.",
        ),
    ],
)
def test_a_boat_is_prompted_to_do_only_what_it_can(boat, hand, steps, prompt):
    position = set_up(1, boats=(boat, "c3"), hands={1: hand}).position

    assert GUIDE.prompt(replace(position, steps_left=steps), 1) == prompt


@pytest.mark.parametrize(
    ("card", "ropes", "ending"),
    [
        ("smash", 0, " Then attack."),
        ("dive", 0, ""),
        ("dive", 1, " You tow each roped boat."),
    ],
)
def test_the_whale_is_told_how_far_it_can_swim_and_what_follows(card, ropes, ending):
    position = set_up(WHALE, ropes=(ropes, 0), hands={WHALE: [card]}).position

    prompt = GUIDE.prompt(replace(position, phase="swim", steps_left=2), WHALE)

    swim = "Roped: swim {}." if ropes else "Swim {} to stay."
    assert prompt == swim.format("up to 2 spaces, or pick your own") + ending


@pytest.mark.parametrize("phase", ["swim", "act"])
def test_a_roped_whale_is_not_prompted_to_spend_its_last_hit_point(phase):
    position = set_up(WHALE, ropes=(1, 0), hands={WHALE: ["smash"]}).position
    weak = replace(position, phase=phase, steps_left=2, whale=replace(position.whale, hit_points=1))

    assert "Attacking costs your last hit point." in GUIDE.prompt(weak, WHALE)


def test_the_whale_is_prompted_to_play_only_the_cards_that_it_can():
    def prompt(*hand):
        return GUIDE.prompt(set_up(WHALE, hands={WHALE: hand}).position, WHALE)

    assert prompt("charge", "dive", "smash") == "Play Charge or Smash, or end your turn."
    assert prompt("dive").startswith("No card can be played.")
    assert prompt() == "You have played all your cards. End your turn."
