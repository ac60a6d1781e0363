from functools import cache
from itertools import product
from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from benchmarks.perfect_play import against_random
from games.engine.match.simulation import simulate
from games.titles.free_willy import TITLE
from games.titles.free_willy.bots.expert.choices import chances_before_turn
from games.titles.free_willy.rules.board import STANDARD_BOARD
from games.titles.free_willy.rules.turns import DIE
from tests.games.titles.samples import LARGE_BOARD
from tests.playing import Sandbox, as_json, started

BOARD = {
    "path": [
        *["start", "seaweed", "crossing red", "willy", "buoy red", "seaweed", "plain"],
        *["crossing blue", "willy", "buoy blue", "plain", "finish"],
    ],
    "channel": ["arrow", "crossing red", "open", "crossing blue", "arrow"],
    "spinner": [1, 3, 3],
}
# Six buoys in a row, and a vessel that sweeps the whole channel at every spin.
ENDLESS = {
    "path": ["start", "seaweed", *["plain"] * 6, "crossing red", *["buoy red"] * 7, "finish"],
    "channel": ["arrow", "crossing red", *["open"] * 4, "arrow"],
    "spinner": [12],
}


def opening(options, seats=2):
    return TITLE.bots.coach.opening(as_json(TITLE.options.read(options, seats)), seats)


def test_on_the_standard_board_the_first_player_wins_52_71_percent():
    assert opening({}).is_exact
    assert opening({}).chances == pytest.approx((0.5271, 0.4729), abs=5e-5)


def test_perfect_play_beats_random_choices_80_9_percent_of_the_time():
    assert fmean(against_random(STANDARD_BOARD)) == pytest.approx(0.809, abs=5e-4)


@pytest.mark.parametrize("options", [{}, {"board": BOARD}], ids=["standard", "custom"])
def test_every_chance_is_the_best_moves_mean_over_the_engines_own_spins_and_rolls(options):
    """Only the true chances of a match that ends can satisfy this in every position."""
    random, first = Random(1), started(TITLE, options=options).state.position
    board = first.board

    @cache
    def after(position, move):
        """What the engine's next spins and rolls leave the mover, if both then play best."""
        outcomes = []
        for spin, roll in product(board.spinner, DIE):
            later = Sandbox(TITLE, position).play(position.turn, move, chance=(spin, roll))
            outcomes.append(1 if later.ended else 1 - max(chances(later).values()))
        return fmean(outcomes)

    def chances(position):
        view = as_json(TITLE.secrets.view(position, None)) | {"options": {"board": as_json(board)}}
        legal = TITLE.rules.legal(position, position.turn)
        verdicts = {
            move: TITLE.bots.coach.review(view, position.turn, legal, move) for move in legal
        }
        assert (
            TITLE.bots.levels["expert"](view, position.turn, legal, random)
            == verdicts[legal[0]].best[0]
        )
        return {move: verdict.after_move[position.turn] for move, verdict in verdicts.items()}

    sandbox = Sandbox(TITLE, first)
    for _ in range(30):
        position = sandbox.position
        judged = chances(position)
        assert judged == pytest.approx({move: after(position, move) for move in judged}, abs=1e-5)
        luck = random.choice(board.spinner), random.choice(DIE)
        if sandbox.play(position.turn, random.choice(list(judged)), chance=luck).ended:
            sandbox.position = replace(first, roll=random.choice(DIE))


@pytest.mark.parametrize(
    ("board", "seats"), [(LARGE_BOARD, 2), (ENDLESS, 2), (BOARD, 3)], ids=["large", "endless", "3"]
)
def test_what_cannot_be_solved_is_called_an_estimate_and_favours_the_leader(board, seats):
    position = started(TITLE, seats, {"board": board}).state.position
    pawns = (*["start"] * (seats - 1), f"p{len(board['path']) - 2}")

    assert not opening({"board": board}, seats).is_exact
    assert chances_before_turn(position.board, position.stone, pawns, 0)[-1] > 0.8


def test_on_a_board_too_large_to_solve_the_expert_still_beats_random():
    tally = simulate(TITLE, ["random", "expert"], 30, seed=1, options={"board": LARGE_BOARD})

    assert tally.wins[1] >= 20
