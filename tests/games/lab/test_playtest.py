from collections import Counter

import pytest

from games.engine.match.simulation import SimulationTotals, simulate
from games.lab import playtest
from games.lab.playtest_sentences import describe
from games.titles import TITLES
from tests.games.titles.samples import SMALL_BOARD

RACE, HUNT = TITLES["free-willy"], TITLES["white-whale"]
# No roll gets past six buoys, and the vessel sweeps the whole channel on every spin.
ENDLESS_BOARD = {
    "path": ["start", "seaweed", "crossing red", *["buoy red"] * 6, "finish"],
    "channel": ["arrow", "crossing red", "arrow"],
    "spinner": [12],
}


def totals(*wins, draws=0, ran_out=0, rounds=None):
    matches = sum(wins[:2]) + draws
    return SimulationTotals(
        matches, list(wins), draws, rounds=Counter(rounds or {5: matches}), ran_out=ran_out
    )


def test_stints_add_up_to_the_same_run_as_one_simulation(monkeypatch):
    monkeypatch.setattr(playtest, "MATCHES", 200)
    played, stints = SimulationTotals(0, [0, 0]), 0
    while not playtest.is_complete(played):
        played, stints = playtest.play_stint("free-willy", {}, played), stints + 1
    whole = simulate(RACE, ["casual"] * 2, 200, 0, {})

    assert stints == 2
    assert (played.matches, played.wins, played.rounds) == (200, whole.wins, whole.rounds)


@pytest.mark.parametrize(
    ("title", "options", "ran_out"),
    [
        (RACE, {"board": ENDLESS_BOARD}, 2),
        (RACE, {"board": SMALL_BOARD}, 0),
        (HUNT, {"round_limit": 1, "hit_points": 40}, 2),
        (HUNT, {"hit_points": 1}, 0),
    ],
)
def test_matches_that_the_limit_ends_are_counted(title, options, ran_out):
    assert simulate(title, ["casual"] * 3, 2, 0, options).ran_out == ran_out


def test_length_and_balance_are_told_beside_the_standard_game():
    variant = totals(480, 500, 500, draws=20, ran_out=15, rounds={3: 200, 6: 600, 9: 200})
    standard = totals(220, 780, 780, rounds={4: 1000})

    assert describe(HUNT, variant, standard) == [
        "15 of the 1,000 matches did not end before play was stopped at the limit. "
        "In the standard game, 0 of 1,000 did not end.",
        "A typical match lasts 6 rounds, and four in five last 3 to 9. "
        "In the standard game it lasts 4 rounds.",
        "The wins go 48% to the Whale and 50% to the boats, give or take 4 points. "
        "20 of the 1,000 matches had no winner. "
        "In the standard game they go 22% and 78%, give or take 3 points.",
        "That is fair. It is more even than the standard game.",
    ]


@pytest.mark.parametrize(
    ("variant", "verdict"),
    [
        (totals(800, 200), "That is not fair: it favours player 1. It is less even than the"),
        (totals(530, 470), "That is fair. The difference from the standard game could be chance."),
        (totals(450, 550), "That is fair. The wins go differently from the standard game's, but"),
        (totals(7, 3), "Whether that is fair is too close to call. The difference from the"),
        (totals(50, 50, ran_out=100), "Most matches do not end, so this says little about the"),
    ],
)
def test_the_verdict_claims_no_more_than_the_matches_show(variant, verdict):
    assert describe(RACE, variant, totals(540, 460))[-1].startswith(verdict)
