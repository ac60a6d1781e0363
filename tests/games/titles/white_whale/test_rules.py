import pytest
from msgspec.structs import replace

from games.engine.match.simulation import simulate
from games.engine.refusals import BadInput
from games.titles.white_whale import TITLE
from games.titles.white_whale.rules.position import WHALE, Boat, Whale
from tests.playing import Sandbox, as_json


def set_up(turn, at="f4", boats=("f5", "c3"), hands=None, ropes=(0, 0), crews=(3, 3), **whale):
    hands = hands or {}
    position = replace(
        TITLE.rules.initial_position(3, TITLE.options.read({}, 3)),
        whale=Whale(**{"hit_points": 10, "at": at, "last_seen": at} | whale),
        boats=tuple(map(Boat, (1, 2), boats, crews, ropes)),
        hands=tuple(tuple(sorted(hands.get(seat, ()))) for seat in range(3)),
        turn=turn,
        phase="act",
        steps_left=2 if turn else 0,
        plays_left=0 if turn else 4,
    )
    return Sandbox(TITLE, position)


def test_a_charged_boat_that_braces_is_pushed_three_spaces_and_loses_one_crew():
    sea = set_up(WHALE, hands={WHALE: ["charge"]})

    sea.play(WHALE, "charge 1")
    position = sea.play(1, "brace")

    assert (position.whale.at, position.boat(1).at, position.boat(1).crew) == ("f5", "f8", 2)


def test_a_dodged_charge_still_lunges_and_still_pays_the_ropes_toll():
    sea = set_up(WHALE, boats=("f5", "f1"), ropes=(0, 2), hands={WHALE: ["charge"], 1: ["sprint"]})

    sea.play(WHALE, "charge 1")
    position = sea.play(1, "sprint e5")

    assert (position.whale.at, position.whale.hit_points) == ("f5", 9)
    assert (position.boat(1).crew, position.boat(2).at) == (3, "f2")


def test_only_boats_that_owe_an_answer_may_sprint_during_an_attack():
    sea = set_up(WHALE, hands={WHALE: ["smash"], 1: ["sprint"], 2: ["sprint"]})
    assert "sprint c4" in TITLE.rules.legal(sea.position, 2)

    sea.play(WHALE, "smash")

    assert TITLE.rules.waiting_on(sea.position) == (1,)
    assert sea.refusal(2, "sprint c4") == "The smash is waiting for an answer from boat 1."


def test_the_whale_and_the_last_boat_falling_together_is_a_draw():
    sea = set_up(WHALE, crews=(1, 0), ropes=(1, 0), hands={WHALE: ["dive"]}, hit_points=1)

    outcome = TITLE.rules.outcome(sea.play(WHALE, "dive 1"))

    assert (outcome.winners, outcome.places) == ((), (1, 1, 1))


def test_a_swim_under_water_is_hidden_until_a_keen_eye():
    sea = set_up(2, hands={WHALE: ["submerge"], 1: ["keen-eye", "harpoon"]}, submerged=True)
    sea.play(2, "end")
    assert TITLE.secrets.conceal(sea.position, WHALE, "move f3") == "move ?"
    sea.play(WHALE, "move f3", "submerge", "end")

    seen = TITLE.secrets.view(sea.position, 1).whale
    assert (seen.at, seen.last_seen, seen.drift) == (None, "f4", 2)
    assert TITLE.secrets.view(sea.position, WHALE).whale.at == "f3"
    assert "only after a Keen Eye" in sea.refusal(1, "harpoon")

    position = sea.play(1, "Keen Eye", "harpoon")
    assert (TITLE.secrets.view(position, None).whale.at, position.whale.hit_points) == ("f3", 8)


@pytest.mark.parametrize(
    ("seat", "move", "why"),
    [
        (1, "move e8", "e8 is 4 steps away and you have 2."),
        (1, "move f5", "You are already on f5."),
        (1, "sprint f7", "f7 is 2 steps away and a Sprint goes 1."),
        (1, "rope", "You have no Rope Harpoon. You hold First Aid, Harpoon, Keen Eye and Sprint."),
        (1, "harpoon", "The Whale on e3 is not in a straight line from f5."),
        (1, "keen-eye", "The Whale is on the surface, in plain sight."),
        (1, "first-aid 2", "Boat 2 has a full crew."),
        (1, "end", "A crew of 3 cannot keep so many cards: play or discard 1 card first."),
        (1, "smash", "Only the Whale can have a Smash."),
        (2, "end", "It is not your turn."),
        (1, "harpon", '"harpon" is not a move. Did you mean "harpoon"?'),
        (1, "mvoe e5", '"mvoe e5" is not a move. Did you mean "move e5"?'),
        (1, "e5", '"e5" is not a move. Did you mean "move e5"?'),
        (1, "move 5e", '"move 5e" is not a move. Did you mean "move e5"?'),
        (1, "move a9", '"move a9" is not a move. Row a runs from a1 to a6.'),
        (1, "first aid 3", '"first aid 3" is not a move. Name boat 1 or 2, as in "first-aid 1".'),
        (1, "keen eey", '"keen eey" is not a move. Did you mean "keen-eye"?'),
        (1, "frist aid 2", '"frist aid 2" is not a move. Did you mean "first-aid 2"?'),
    ],
)
def test_a_refusal_says_why(seat, move, why):
    sea = set_up(1, at="e3", hands={1: ["sprint", "harpoon", "keen-eye", "first-aid"]})

    assert sea.refusal(seat, move) == why


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("Rope Harpoon", "rope"),
        ("first aid 2", "first-aid 2"),
        ("FirstAid2", "first-aid 2"),
        ("discard Rope  Harpoon", "discard rope"),
        ("discard keen_eye", "discard keen-eye"),
        ("Move to E 5.", "move e5"),
        ("swim\u00a0e5", "move e5"),
        ("charge boat 2", "charge 2"),
        ("charge at boat 2", "charge 2"),
        ("End turn", "end"),
        ("\u201cplay harpoon\u201d", "harpoon"),
    ],
)
def test_moves_are_read_as_people_type_them(typed, move):
    assert TITLE.words.read_move(set_up(1).position, typed) == move


def test_hit_points_default_by_the_number_of_boats_and_a_card_left_out_counts_zero():
    options = TITLE.options.read({"Whale Deck": {"Smash": 8}}, 4)

    assert (options.hit_points, TITLE.options.read({}, 3).hit_points) == (20, 10)
    assert as_json(options.whale_deck) == {"charge": 0, "submerge": 0, "dive": 0, "smash": 8}


def test_a_card_can_be_named_as_it_is_printed():
    deck = TITLE.options.read(
        {"whaler_deck": {"Rope Harpoon": "12", "sprint": None}}, 3
    ).whaler_deck

    assert deck == {"sprint": 0, "harpoon": 0, "rope": 12, "keen-eye": 0, "first-aid": 0}


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"hit_points": 41}, 'hit_points must be a whole number from 1 to 40, not "41".'),
        ({"radius": 2}, "from 3 to 8"),
        ({"round_limit": 0}, "from 1 to 200"),
        ({"hitpoints": 5}, 'Did you mean "hit_points"?'),
        ({"whale_deck": {"charge": 7}}, "whale_deck must hold 8 to 60 cards, not 7."),
        ({"whaler_deck": {"sprint": 31, "rope": 30}}, "12 to 60 cards, not 61"),
        ({"whale_deck": {"harpoon": 9}}, 'whale_deck cannot hold "harpoon"'),
        ({"whale_deck": {"charge": 10, "dive": -1}}, "whale_deck.dive must be a whole number"),
    ],
)
def test_a_bad_option_is_refused_with_the_reason(options, why):
    with pytest.raises(BadInput) as refused:
        TITLE.options.read(options, 3)

    assert why in refused.value.detail


@pytest.mark.slow
@pytest.mark.parametrize("boats", [2, 3])
def test_casual_beats_random_in_90_percent_of_matches_on_either_side(boats):
    as_whale = simulate(TITLE, ["casual", *["random"] * boats], 40, seed=1, options={})
    as_boats = simulate(TITLE, ["random", *["casual"] * boats], 40, seed=1, options={})

    assert as_whale.wins[WHALE] >= 36
    assert as_boats.wins[1] >= 36
