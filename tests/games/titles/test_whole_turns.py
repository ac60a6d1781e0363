"""What holds for every title's numbered choices, and for its turns told in a line."""

from copy import copy
from random import Random

import pytest

from games.engine.contract.title import SEES_ALL
from games.engine.contract.whole_turns import MOST_CHOICES
from games.engine.match import turns_sent_ahead
from games.engine.match.move_lists import play_list
from games.engine.words.turn_choices import turn_choices
from tests.games.titles.test_contract import every_setup, positions
from tests.playing import finished, recap_of, started


def choices_for(draft, seat, position=None):
    state = draft.state
    return turn_choices(draft.title, position or state.position, state.options, seat)


def tried(draft, seat, moves):
    trial = copy(draft)
    trial.events = []
    return trial, play_list(trial, seat, moves).unplayed


@every_setup
def test_every_choice_can_be_played_and_the_first_leaves_nothing_to_decide(title, seats, options):
    turn_of = title.rules.turn_of
    for draft in positions(title, seats, options, seeds=2, most=50):
        seat = draft.waiting_on[-1]
        choices = choices_for(draft, seat)
        scene = title.art.scene(title.secrets.view(draft.state.position, seat), draft.state.options)

        assert 1 <= len(choices) <= MOST_CHOICES
        assert len({c.moves for c in choices}) == len({c.text for c in choices}) == len(choices)
        for choice in choices:
            after, unplayed = tried(draft, seat, choice.moves)
            is_same_turn = turn_of(after.state.position) == turn_of(draft.state.position)
            is_still_asked = is_same_turn and seat in after.waiting_on
            assert not unplayed or (is_same_turn and after.waiting_on and not is_still_asked)
            assert choice is not choices[0] or not is_still_asked
            assert choice.space in {None, *(space.name for space in scene.spaces)}


@every_setup
def test_every_choice_for_a_turn_sent_ahead_fits_the_position_as_it_stands(title, seats, options):
    for draft in positions(title, seats, options, seeds=1, most=40):
        for seat in range(seats):
            if coming := turns_sent_ahead.preview(title, draft.state, seat):
                for choice in choices_for(draft, seat, coming):
                    why = turns_sent_ahead.why_unplayable(
                        title, draft.state, coming, seat, choice.moves
                    )
                    assert why is None


@every_setup
@pytest.mark.parametrize("picks_at_random", [False, True])
def test_a_match_played_by_numbers_alone_takes_about_one_reply_a_turn(
    title, seats, options, picks_at_random
):
    replies, turns, random = 0, set(), Random(0)
    for seed in range(1 if picks_at_random or options else 6):
        draft = started(title, seats, options, seed)
        while not draft.state.is_over:
            seat = draft.waiting_on[0]
            if seat == title.rules.turn_holder(draft.state.position):
                replies += 1
                turns.add((seed, draft.state.turn_began))
            choices = choices_for(draft, seat)
            play_list(
                draft, seat, (random.choice(choices) if picks_at_random else choices[0]).moves
            )

    assert replies <= 1.25 * len(turns)


@every_setup
def test_each_turn_is_told_in_at_most_one_line_of_whole_sentences(title, seats, options):
    draft = finished(title, seats, options)
    for viewer, you in ((None, None), (0, 0), (1, 1), (SEES_ALL, 1)):
        recap = recap_of(draft, viewer, you)
        lines = recap.lines()
        turns = [recap.states[line.seq - 1].turn_began for line in lines[1:-1]]

        assert len(set(turns)) == len(turns) > 1
        for line in lines:
            assert line.text[0].isupper() and line.text.endswith(".") and "None" not in line.text
        told = " ".join(line.text for line in lines)
        assert ("You " in told) == (you is not None)
        assert you is None or recap.names[you] not in told
