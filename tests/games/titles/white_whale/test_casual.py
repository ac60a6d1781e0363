from random import Random

import pytest
from msgspec.structs import replace

from games.titles.white_whale import TITLE
from games.titles.white_whale.rules.hexes import distance
from games.titles.white_whale.rules.position import WHALE
from tests.games.titles.white_whale.test_rules import set_up
from tests.playing import as_json


def turn(sea, seat, level="casual", **options):
    """A bot's moves for the rest of its turn, while the boats brace."""
    options, moves, random = as_json(TITLE.options.read(options, 3)), [], Random(1)
    while sea.position.turn == seat:
        if attack := sea.position.attack:
            sea.play(attack.waiting_on[0], "brace")
            continue
        view = as_json(TITLE.secrets.view(sea.position, seat)) | {"options": options}
        legal = TITLE.rules.legal(sea.position, seat)
        moves.append(TITLE.bots.levels[level](view, seat, legal, random))
        sea.play(seat, moves[-1])
    return moves


def about_to_swim(*hand, **position):
    sea = set_up(WHALE, hands={WHALE: hand}, **position)
    sea.position = replace(sea.position, phase="swim", steps_left=3 - sea.position.ropes)
    return sea


def test_the_whale_smashes_from_where_a_sprint_cannot_escape():
    sea = about_to_swim("smash", boats=("f7", "k11"))

    assert turn(sea, WHALE) == ["move f7", "smash", "end"]


def test_the_whale_cuts_a_rope_first_and_so_pays_one_toll():
    sea = set_up(WHALE, ropes=(1, 0), hands={WHALE: ["charge", "dive", "smash", "submerge"]})

    assert turn(sea, WHALE) == ["dive 1", "smash", "charge 1", "submerge", "end"]
    assert sea.position.whale.hit_points == 9


def test_the_whale_swims_to_charge_the_boat_whose_rope_it_will_cut():
    sea = about_to_swim("charge", "dive", boats=("f7", "k11"), ropes=(1, 0))

    assert turn(sea, WHALE) == ["move f6", "dive 1", "charge 1", "end"]


def test_the_whale_dives_at_the_boat_that_it_can_be_rid_of_soonest():
    sea = set_up(WHALE, ropes=(2, 1), crews=(2, 3), hands={WHALE: ["dive"]})

    assert turn(sea, WHALE)[0] == "dive 2"


@pytest.mark.parametrize(("crew", "move"), [(1, "dive 1"), (2, "end")])
def test_the_whale_pays_its_last_hit_point_only_for_a_draw(crew, move):
    sea = set_up(WHALE, ropes=(1, 0), crews=(crew, 0), hands={WHALE: ["dive"]}, hit_points=1)

    assert turn(sea, WHALE)[0] == move


@pytest.mark.parametrize(("hand", "gap"), [(["submerge"], 2), (["charge"], 8)])
def test_with_no_boat_in_reach_the_whale_comes_closer_only_under_water(hand, gap):
    sea = about_to_swim(*hand, at="f6", boats=("f11", "f11"))

    turn(sea, WHALE)

    assert distance(sea.position.whale.at, "f11") == gap


@pytest.mark.parametrize(
    ("level", "smashes", "discards"),
    [
        ("casual", 3, ["discard dive", "discard charge"]),
        ("casual", 0, ["discard dive"]),
        ("gentle", 3, []),
    ],
)
def test_the_casual_whale_trades_cards_with_no_target_for_better_ones(level, smashes, discards):
    hands = {WHALE: ["charge", "dive"]}
    sea = set_up(WHALE, boats=("k11", "k11"), hands=hands, submerged=True, stays_under=True)
    deck = {"charge": 7, "dive": 4, "smash": smashes}

    assert turn(sea, WHALE, level, whale_deck=deck) == [*discards, "end"]


def test_on_the_surface_the_whale_keeps_one_dive_for_a_rope():
    sea = set_up(WHALE, hands={WHALE: ["dive", "dive"]})

    assert turn(sea, WHALE) == ["discard dive", "end"]


def test_a_boat_sprints_away_after_its_throw():
    sea = set_up(1, boats=("f8", "a1"), hands={1: ["harpoon", "sprint"]})

    assert [move.split()[0] for move in turn(sea, 1)] == ["move", "harpoon", "sprint", "end"]
    assert distance(sea.position.boat(1).at, "f4") == 3


@pytest.mark.parametrize(("other", "space"), [("d4", "f6"), ("f6", "d4")])
def test_a_boat_throws_from_where_one_smash_will_not_catch_two(other, space):
    sea = set_up(1, boats=("d6", other), hands={1: ["harpoon"]})

    assert turn(sea, 1)[:2] == [f"move {space}", "harpoon"]


@pytest.mark.parametrize(("at", "is_played"), [("f6", True), ("f1", False)])
def test_a_boat_plays_keen_eye_only_if_its_harpoon_might_reach(at, is_played):
    hands = {1: ["harpoon", "keen-eye"]}
    sea = set_up(1, at=at, boats=("f10", "a1"), hands=hands, submerged=True)

    assert ("keen-eye" in turn(sea, 1)) == is_played


def test_a_boat_with_first_aid_makes_for_an_empty_boat():
    sea = set_up(1, at="f6", boats=("a1", "a6"), crews=(3, 0), hands={1: ["first-aid"]})

    assert turn(sea, 1) == ["move a3", "end"]


@pytest.mark.parametrize(("level", "is_traded"), [("casual", True), ("gentle", False)])
def test_a_casual_boat_at_a_safe_distance_trades_its_sprint(level, is_traded):
    sea = set_up(1, boats=("f9", "a1"), hands={1: ["sprint"]})

    assert ("discard sprint" in turn(sea, 1, level)) == is_traded
