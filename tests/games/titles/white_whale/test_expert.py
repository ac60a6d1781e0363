from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from games.engine.match.simulation import simulate
from games.titles.white_whale import TITLE
from games.titles.white_whale.bots.expert import boat_plans, planner
from games.titles.white_whale.bots.expert import fast_model as model
from games.titles.white_whale.bots.expert.board_lookup import lookup_of
from games.titles.white_whale.bots.expert.determinization import sample_position
from games.titles.white_whale.bots.expert.lookahead import best_of
from games.titles.white_whale.bots.expert.network import tuned_judge
from games.titles.white_whale.bots.expert.planning_context import Plan, context_of
from games.titles.white_whale.bots.expert.playout import SeededChance, play
from games.titles.white_whale.rules.position import WHALE
from games.titles.white_whale.rules.view import view
from tests.games.titles.samples import SETUPS
from tests.games.titles.white_whale.test_rules import hunt
from tests.playing import as_json, at_random, started

every_setup = pytest.mark.parametrize(
    ("seats", "options"), [setup.values[1:] for setup in SETUPS if setup.values[0] is TITLE]
)
CHANCE = SeededChance(0)


def tables(seats, options, seeds=3, most=200):
    for seed in range(seeds):
        for draft in islice(at_random(started(TITLE, seats, options, seed), seed), most):
            yield draft.state.position, draft.state.options


def sketch(table, seat):
    return model.fast_position_of(lookup_of(table.radius), view(table, seat), seat)


def outlook(table, options, seat):
    return context_of(view(table, seat), options, seat, tuned_judge())


@every_setup
def test_the_engine_takes_every_plan_and_ends_where_the_model_said(seats, options):
    random, verbs = Random(1), set()
    for table, full in tables(seats, options, seeds=2, most=60):
        seat = TITLE.rules.waiting_on(table)[0]
        own = outlook(table, full, seat)
        plans = planner.best_plans(own, view(table, seat), 1000)
        for plan in [plans[0], *random.choices(plans, k=3)]:
            played = play(table, seat, plan.moves, CHANCE)
            verbs.update(move.split()[0] for move in plan.moves)
            if plan.after:
                assert sketch(played, seat) == plan.after
                ending = random.choice(planner.endings(own, plan.after))
                assert TITLE.rules.turn_of(
                    play(played, seat, ending.moves, CHANCE)
                ) != TITLE.rules.turn_of(played)
    assert verbs >= {"start", "move", "sprint", "rope"}


@every_setup
def test_the_model_offers_and_lands_every_attack_as_the_engine_does(seats, options):
    random, landed = Random(1), 0
    for table, full in tables(seats, options):
        if (table.turn, table.phase) != (WHALE, "act"):
            continue
        sea, now = lookup_of(table.radius), sketch(table, WHALE)
        legal = {
            m for m in TITLE.rules.legal(table, WHALE) if m.startswith(("smash", "charge", "dive"))
        }
        plans = planner.best_plans(outlook(table, full, WHALE), view(table, WHALE), 1000)
        assert legal == {plan.moves[0] for plan in plans if plan.after is None}
        for move in sorted(legal):
            card, _, target = move.partition(" ")
            real = play(table, WHALE, [move], CHANCE)
            told = model.surface(model.spend(now, model.WHALE_CARDS.index(card)))
            while real.attack:
                seat = real.attack.waiting_on[0]
                verb, _, space = (answer := random.choice(TITLE.rules.legal(real, seat))).partition(
                    " "
                )
                real = play(real, seat, [answer], CHANCE)
                told = model.sprint(told, seat, sea.number[space], 1) if verb == "sprint" else told
            if card == "smash":
                told = model.land_smash(sea, told)
            elif card == "charge":
                told = model.land_charge(sea, told, int(target), now.boats[int(target) - 1].at)
            else:
                told = model.dive(now, int(target))
            assert sketch(real, WHALE) == told
            landed += 1
    assert landed


@pytest.mark.parametrize("seats", TITLE.seat_counts)
def test_the_last_boat_to_answer_foresees_what_each_answer_brings(seats):
    answered = 0
    for table, full in tables(seats, {"whaler_deck": {"sprint": 10, "rope": 2}}):
        if table.attack and len(table.attack.waiting_on) == 1:
            seat = table.attack.waiting_on[0]
            own = outlook(table, full, seat)
            for moves, landed in boat_plans.answers(own, sketch(table, seat), table.attack):
                assert sketch(play(table, seat, moves, CHANCE), seat) == landed
                answered += 1
    assert answered > 20


@every_setup
def test_an_imagined_table_fits_the_view_and_holds_the_same_cards(seats, options):
    def cards(table):
        piles = table.whale_cards, table.whaler_cards
        return sorted(sum([*table.hands, *(p.draw + p.discard for p in piles)], ()))

    for table, full in tables(seats, options, seeds=1):
        for seat in range(seats):
            imagined = sample_position(view(table, seat), full, Random(seat))
            assert view(imagined, seat) == view(table, seat)
            assert cards(imagined) == cards(table)


def expert_plays(sea, seat):
    """The expert's moves until someone else is waited on."""
    moves, options = [], as_json(TITLE.options.read({}, 3))
    while seat in TITLE.rules.waiting_on(sea.position):
        told = as_json(view(sea.position, seat)) | {"options": options}
        moves.append(
            TITLE.bots.levels["expert"](
                told, seat, TITLE.rules.legal(sea.position, seat), Random(1)
            )
        )
        sea.play(seat, moves[-1])
    return moves


def test_a_boat_finds_the_whole_turn_that_wins():
    hands = {1: ["keen-eye", "sprint", "harpoon"]}
    sea = hunt(1, at="f2", boats=("f7", "k11"), hands=hands, hit_points=2, submerged=True)

    assert sorted(expert_plays(sea, 1)) == ["harpoon", "keen-eye", "move f5", "sprint f4"]
    assert sea.position.winner == "boats"


def test_the_whale_swims_to_where_one_smash_ends_the_hunt():
    sea = hunt(WHALE, at="c4", boats=("f4", "f8"), hands={WHALE: ["smash"]}, crews=(1, 1))
    sea.position = replace(sea.position, phase="swim", steps_left=3)

    assert expert_plays(sea, WHALE)[1:] == ["smash"]
    assert sea.position.attack.waiting_on == (1, 2)


def test_the_kept_weights_beat_casual_even_with_no_look_ahead():
    seats = ["casual", *["benchmarks.sparring:unaided"] * 2]

    assert simulate(TITLE, seats, 12, seed=1, options={}).wins[1] >= 10


def test_looking_ahead_overrules_a_plan_that_was_judged_too_kindly():
    sea = hunt(1, hands={1: ["harpoon"]}, hit_points=2, crews=(1, 1))
    table, options = sea.position, TITLE.options.read({}, 3)
    plans = [Plan(("discard harpoon", "end"), 0.55), Plan(("harpoon",), 0.5)]

    chosen = best_of(plans, outlook(table, options, 1), view(table, 1), options, Random(1))

    assert chosen == plans[1]
