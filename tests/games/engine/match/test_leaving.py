import pytest

from games.engine.contract.title import Outcome
from games.engine.match.leaving import resign
from games.engine.match.ranking import final_places
from games.engine.match.state import Result
from games.titles import TITLES
from tests.playing import started


@pytest.mark.parametrize(
    ("winners", "places", "resigned", "final_winners", "final"),
    [
        ((0,), (1, 2, 2, 4), (), (0,), (1, 2, 2, 4)),
        ((0,), (1, 2, 3, 4), (0,), (1,), (4, 1, 2, 3)),
        ((0,), (1, 2, 3, 4), (1, 0), (2,), (3, 4, 1, 2)),
        ((1, 2, 3), (2, 1, 1, 1), (2,), (1, 3), (2, 1, 4, 1)),
        ((), (1, 1, 1), (1,), (), (1, 3, 1)),
    ],
)
def test_those_who_resigned_never_win_and_rank_last(
    winners, places, resigned, final_winners, final
):
    assert final_places(Outcome(winners, places), resigned) == Outcome(final_winners, final)


def test_the_boats_win_at_once_when_the_whale_resigns():
    draft = started(TITLES["white-whale"], 3)

    resign(draft, 0)

    assert draft.state.result == Result("resigned", (1, 2), (3, 1, 1))


def test_a_stand_in_plays_on_until_only_one_side_has_anyone_left():
    draft = started(TITLES["white-whale"], 3)

    resign(draft, 2)
    assert (draft.state.status, draft.state.bot_at(2)) == ("active", "casual")

    resign(draft, 1)
    assert draft.state.result == Result("resigned", (0,), (1, 2, 3))
