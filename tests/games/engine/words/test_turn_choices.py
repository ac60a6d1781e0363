from dataclasses import replace

from games.engine.words.turn_choices import summarize_moves, turn_choices
from games.titles import TITLES
from tests.playing import started


def test_a_title_with_no_whole_turns_of_its_own_offers_a_spread_of_its_legal_moves():
    hunt = TITLES["white-whale"]
    plain = replace(hunt, words=replace(hunt.words, offer_turns=None))
    state = started(plain).state

    choices = turn_choices(plain, state.position, state.options, 0)

    assert [choice.space for choice in choices] == ["a1", "c5", "e6", "g5", "i6", "k11"]
    assert (choices[0].moves, choices[0].text) == (("start a1",), "Start on a1")


def test_many_moves_with_one_verb_are_summed_up_in_ranges():
    moves = [*(f"move {at}" for at in ("a1", "a2", "a3", "b1", "b2")), "dive 1", "dive 2", "end"]

    assert summarize_moves(moves) == [
        '"move" and one of a1 to a3, b1, b2',
        '"dive 1"',
        '"dive 2"',
        '"end"',
    ]
