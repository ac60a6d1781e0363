from collections import Counter

import pytest
from msgspec.structs import replace

from games.engine.match.simulation import simulate
from games.engine.refusals import BadInput
from games.lab import runner
from games.lab.measures import Lengths, fairness, lengths, rate
from games.lab.sweeps import read_sweep
from games.titles import TITLES

BOTS = "tests.games.matches.bots.misbehaving"


def test_a_run_gives_the_same_tally_however_it_is_shared_out(monkeypatch):
    monkeypatch.setattr(runner, "_ALONE_SECONDS", 0)
    seats, progress = ("casual", f"{BOTS}:dithers"), []
    trials = [runner.Trial("free-willy", seats, {}, seed) for seed in (1, 2)]

    shared = runner.run(trials, 25, 2, progress.append)

    alone = [simulate(TITLES["free-willy"], seats, 25, seed, {}) for seed in (1, 2)]
    assert [replace(t, seconds=0) for t in shared] == [replace(t, seconds=0) for t in alone]
    assert sum(progress) == 50


@pytest.mark.parametrize(("bot", "why"), [("raises", "raised ValueError"), ("dies", "died")])
def test_a_bot_that_fails_in_another_process_stops_the_run_with_a_reason(monkeypatch, bot, why):
    monkeypatch.setattr(runner, "_ALONE_SECONDS", 0)
    pairs = [("random", "random"), ("random", f"{BOTS}:{bot}")]

    with pytest.raises(BadInput, match=why):
        runner.run([runner.Trial("free-willy", pair, {}, 1) for pair in pairs], 1, 2, id)


def test_an_interval_is_wilsons():
    assert rate(81, 263) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-4)
    assert rate(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)


@pytest.mark.parametrize(
    ("wins", "matches", "verdict"),
    [(520, 1000, "fair"), (5, 10, "unsure"), (610, 1000, "unsure"), (650, 1000, "unfair")],
)
def test_a_verdict_is_given_only_when_the_interval_leaves_no_doubt(wins, matches, verdict):
    assert fairness([rate(wins, matches), rate(matches - wins, matches)]) == verdict


def test_lengths_count_every_match():
    assert lengths(Counter({9: 1, 3: 2, 4: 2})) == Lengths(4.6, 3, 4, 9)


@pytest.mark.parametrize(
    "text",
    [
        "whaler_deck.keen-eye=2..4",
        " Whaler Deck . Keen Eye = 2 to 4 ",
        "whaler-deck.keen_eye=4\u20132",
        "whaler_deck.keen-eye=2; 3,4,4",
    ],
)
def test_a_sweep_is_read_as_people_type_it_and_changes_only_its_option(text):
    name, options = read_sweep(TITLES["white-whale"], text, {"radius": 4}, 3)

    assert (name, list(options)) == ("whaler_deck.keen-eye", [2, 3, 4])
    assert options[2]["radius"] == 4
    assert list(options[2]["whaler_deck"].values()) == [8, 7, 4, 2, 5]
