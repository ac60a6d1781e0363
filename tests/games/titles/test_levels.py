import pytest

from games.engine.match.simulation import simulate
from games.titles import TITLES


@pytest.mark.parametrize(("better", "worse"), [("gentle", "random"), ("casual", "gentle")])
@pytest.mark.parametrize(("game", "matches"), [("free-willy", 60), ("white-whale", 10)])
def test_a_level_wins_more_often_than_the_one_below(game, matches, better, worse):
    title = TITLES[game]
    others = title.seat_counts[0] - 1

    first = simulate(title, [better, *[worse] * others], matches, seed=10, options={})
    second = simulate(title, [worse, *[better] * others], matches, seed=11, options={})

    assert first.wins[0] + second.wins[1] > 1.1 * matches
