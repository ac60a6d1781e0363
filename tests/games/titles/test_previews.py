"""What every title's previews must get right, checked against real play."""

import re
from collections import Counter
from itertools import product

import pytest

from games.engine.match.laying_out import lay_out
from games.engine.refusals import IllegalMove
from games.titles import TITLES
from games.titles.free_willy.rules.events import PawnMoved, SpinnerSpun
from games.titles.free_willy.rules.movement import sail
from games.titles.free_willy.rules.routes import routes_of
from games.titles.white_whale.rules.hexes import spaces
from tests.games.titles.samples import OPTIONS
from tests.playing import Sandbox, Script, at_random, started

HUNT, RACE = TITLES["white-whale"], TITLES["free-willy"]
TARGETS = {"sprint": spaces(3), **dict.fromkeys(["charge", "dive", "first-aid"], "12")}


def positions(title, options, seeds):
    """Each seat's known position and the real one, all through some random matches."""
    for seed in seeds:
        for draft in at_random(started(title, options=options, seed=seed), seed):
            for seat in range(len(draft.state.seats)):
                yield seat, lay_out(title, draft.state, seat).position, draft.state.position


def hunts():
    return positions(HUNT, OPTIONS["white-whale"]["least"] | {"round_limit": 8}, range(4))


def test_a_laid_out_step_shows_what_playing_it_shows_and_needs_no_chance():
    previews, verbs = HUNT.words.guide.previews, set()
    for seat, known, real in hunts():
        assert HUNT.rules.legal(known, seat) == HUNT.rules.legal(real, seat)
        for move in HUNT.rules.legal(known, seat):
            if (laid := previews.lay_out(known, seat, move)) is None:
                continue
            played = real
            for event in HUNT.rules.decide(real, seat, move, None):
                played = HUNT.rules.evolve(played, event)
            assert seat in HUNT.rules.waiting_on(played)
            seen, options = HUNT.secrets.view(played, seat), HUNT.options.read({"radius": 3}, 3)
            expected = previews.known_position(seen, options, seat)
            assert (laid.whale, laid.boats, laid.hands) == (
                expected.whale,
                expected.boats,
                expected.hands,
            )
            verbs.add(move.split()[0])

    assert verbs >= {"move", "sprint", "harpoon", "rope", "discard", "submerge"}
    assert not verbs & {"keen-eye", "charge", "smash", "end", "brace", "start"}


def test_a_card_that_cannot_be_played_gives_the_refusal_of_a_typed_move():
    reasons = set()
    for seat, known, real in hunts():
        playable = {move.split()[0] for move in HUNT.rules.legal(real, seat)}
        for card in set(real.hands[seat]) - playable:
            targets = TARGETS.get(card, [""])
            why = HUNT.words.guide.previews.why_unplayable(known, seat, card)
            assert why in (refusal(real, seat, f"{card} {target}".strip()) for target in targets)
            reasons.add(why)

    assert len(reasons) > 15


def refusal(position, seat, move):
    with pytest.raises(IllegalMove) as refused:
        HUNT.rules.decide(position, seat, move, Script())
    return refused.value.detail


def test_a_race_marks_where_each_choice_lands_and_says_how_it_ends():
    guide, endings = RACE.words.guide, set()
    for seat, known, real in positions(RACE, {}, range(6)):
        for move in RACE.rules.legal(real, seat):
            table = Sandbox(RACE, real)
            table.play(seat, move)
            kinds = [*map(type, table.events), SpinnerSpun]
            last = [e for e in table.events[: kinds.index(SpinnerSpun)] if hasattr(e, "to")][-1]
            gesture = guide.gesture(known, seat, move)
            assert gesture.lands == gesture.trail[-1] == last.to
            assert gesture.picture or type(last) is PawnMoved
            assert bool(gesture.picture) != (gesture.remark == f"by the {move}")
            endings.add(type(last).__name__)

    assert endings == {"PawnMoved", "PawnDetected", "PawnDrifted", "PawnLeapt"}


def test_a_choice_gives_the_risk_that_stone_finds_the_pawn_before_it_moves_again():
    guide, risks = RACE.words.guide, set()
    for seat, known, real in positions(RACE, {}, range(6)):
        spins = list(product(real.board.spinner, repeat=len(real.pawns)))
        reach = Counter()
        for total, times in Counter(map(sum, spins)).items():
            reach.update(dict.fromkeys(sail(routes_of(real.board), real.stone, total)[0], times))
        gestures = [guide.gesture(known, seat, move) for move in RACE.rules.legal(real, seat)]
        warned = {g.lands for g in gestures if "risk" in g.remark}
        marked = {mark.space for mark in guide.previews.marks(known, seat).marks}
        for gesture in gestures:
            (risk,) = map(int, re.findall(r"(\d+)% risk", gesture.remark) or [0])
            true_risk = 100 * reach[gesture.lands] / len(spins)
            assert abs(risk - true_risk) < 1
            assert (risk == 0, risk == 100) == (true_risk == 0, true_risk == 100)
            risks.add(risk)

        assert warned <= marked <= set(reach)
        assert bool(marked) == bool(warned)

    assert {0, 100} < risks
