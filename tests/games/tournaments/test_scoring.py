"""Points, tie-breaks and the movement of ratings, against figures worked out on paper."""

from fractions import Fraction

import pytest

from games.engine.match.ranking import outcome_of
from games.tournaments.ratings.skill import Skill, after_match
from games.tournaments.scoring import (
    PlayedMatch,
    decimals_to_tell_apart,
    points_for,
    ranked,
    scores,
)


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ((1, 2, 3, 4), (6, 4, 2, 0)),
        ((3, 1, 2), (0, 6, 3)),
        ((2, 1), (0, 6)),
        ((1, 2, 2, 4), (6, 3, 3, 0)),
        ((1, 2, 2, 2), (6, 2, 2, 2)),
        ((1, 2, 2), (6, 1.5, 1.5)),
        ((2, 1, 1, 1), (0, 4, 4, 4)),
        ((2, 1, 1), (0, 4.5, 4.5)),
        ((1, 1, 1), (3, 3, 3)),
    ],
)
def test_points_go_by_place_and_are_shared(places, points):
    assert points_for(places) == list(points)


def test_standings_with_both_sizes_a_filler_a_repeat_a_draw_and_an_unfinished_match():
    found = scores(
        [
            PlayedMatch([1, 2, 3, 4], outcome_of([1, 2, 2, 2])),
            PlayedMatch([5, 6, None], outcome_of([2, 1, 1])),
            PlayedMatch([2, 1, 5], outcome_of([1, 1, 1])),
            PlayedMatch([3, 4, 6], None),
        ],
        {6: Fraction(1, 2)},
    )

    # Points a match: 1 has 9/2, 2 has 5/2, 3 and 4 have 2, 5 has 3/2 and 6 has 9/2.
    assert {one: (s.points, s.played, s.wins, s.opponents) for one, s in found.items()} == {
        1: (9, 2, 1, (Fraction(5, 2) + 2 + 2 + Fraction(5, 2) + Fraction(3, 2)) / 5),
        2: (5, 2, 0, (Fraction(9, 2) + 2 + 2 + Fraction(9, 2) + Fraction(3, 2)) / 5),
        3: (2, 1, 0, 3),
        4: (2, 1, 0, 3),
        5: (3, 2, 0, (Fraction(9, 2) + Fraction(5, 2) + Fraction(9, 2)) / 3),
        6: (4, 1, 1, Fraction(3, 2)),
    }
    assert ranked(range(1, 8), lambda one: found[one].key) == {
        1: 1,
        2: 2,
        6: 3,
        5: 4,
        3: 5,
        4: 5,
        7: 7,
    }


def test_close_tie_breaks_get_more_decimals():
    assert decimals_to_tell_apart([Fraction(3), Fraction(3), Fraction(7, 2)]) == 2
    assert decimals_to_tell_apart([Fraction(3), Fraction(30_001, 10_000)]) == 4


@pytest.mark.parametrize("boats", [2, 3])
def test_among_new_players_a_whale_moves_as_far_for_a_win_as_for_a_loss(boats):
    def moves(whale, others):
        after = after_match([Skill()] * (1 + boats), [0, *[1] * boats], [whale, *[others] * boats])
        return [round(skill.mu - 25, 2) for skill in after]

    assert moves(1, 2) == [2.64, *[-2.64] * boats]
    assert moves(2, 1) == [-2.64, *[2.64] * boats]
    assert moves(1, 1) == [0] * (1 + boats)


def test_boats_move_together_but_one_that_resigned_gains_nothing():
    skills = [Skill(), Skill(30, 4), Skill(20, 8), Skill()]

    _, one, other, leaver = after_match(skills, [0, 1, 1, 1], [3, 1, 1, 4])

    assert (one.mu - 30, one.sigma / 4) == pytest.approx((other.mu - 20, other.sigma / 8))
    assert leaver.mu < 25 and one.mu > 30
