from itertools import islice
from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from games.engine.match.simulation import simulate
from games.titles.white_whale import TITLE
from games.titles.white_whale.bots.expert import boat_plans, planner, whereabouts
from games.titles.white_whale.bots.expert import fast_model as model
from games.titles.white_whale.bots.expert.board_lookup import lookup_of
from games.titles.white_whale.bots.expert.choices import choose
from games.titles.white_whale.bots.expert.determinization import sample_position
from games.titles.white_whale.bots.expert.network import tuned_evaluator
from games.titles.white_whale.bots.expert.planning_context import context_of
from games.titles.white_whale.bots.expert.playout import SeededChance, dealt_position, play
from games.titles.white_whale.rules.hexes import distance, within
from games.titles.white_whale.rules.position import WHALE
from games.titles.white_whale.rules.variants import EVEN
from games.titles.white_whale.rules.view import view
from tests.games.titles.samples import SETUPS
from tests.games.titles.white_whale.test_rules import set_up
from tests.playing import as_json, at_random, started

every_setup = pytest.mark.parametrize(
    ("seats", "options"), [setup.values[1:] for setup in SETUPS if setup.values[0] is TITLE]
)
CHANCE = SeededChance(0)


def positions(seats, options, seeds=3, most=200):
    for seed in range(seeds):
        for draft in islice(at_random(started(TITLE, seats, options, seed), seed), most):
            yield draft.state.position, draft.state.options


def fast(position, seat):
    return model.fast_position_of(lookup_of(position.radius), view(position, seat), seat)


def context(position, options, seat):
    seen = view(position, seat)
    return whereabouts.with_guesses(context_of(seen, options, seat, tuned_evaluator), seen)


@pytest.mark.slow
@every_setup
def test_the_engine_takes_every_plan_and_ends_where_the_model_said(seats, options):
    random, verbs = Random(1), set()
    for position, full in positions(seats, options, seeds=2, most=60):
        seat = TITLE.rules.waiting_on(position)[0]
        own = context(position, full, seat)
        plans = planner.best_plans(own, view(position, seat), 1000)
        for plan in [plans[0], *random.choices(plans, k=3)]:
            played = play(position, seat, plan.moves, CHANCE)
            verbs.update(move.split()[0] for move in plan.moves)
            if plan.after:
                assert fast(played, seat) == plan.after
                ending = random.choice(planner.endings(own, plan.after))
                assert TITLE.rules.turn_of(
                    play(played, seat, ending.moves, CHANCE)
                ) != TITLE.rules.turn_of(played)
    assert verbs >= {"start", "move", "sprint", "rope"}


@every_setup
def test_the_model_offers_and_lands_every_attack_as_the_engine_does(seats, options):
    random, landed = Random(1), 0
    for position, full in positions(seats, options):
        if (position.turn, position.phase) != (WHALE, "act"):
            continue
        sea, now = lookup_of(position.radius), fast(position, WHALE)
        legal = {
            m
            for m in TITLE.rules.legal(position, WHALE)
            if m.startswith(("smash", "charge", "dive"))
        }
        plans = planner.best_plans(context(position, full, WHALE), view(position, WHALE), 1000)
        assert legal == {plan.moves[0] for plan in plans if plan.after is None}
        for move in sorted(legal):
            card, _, target = move.partition(" ")
            real = play(position, WHALE, [move], CHANCE)
            view_data = model.surface(model.spend(now, model.WHALE_CARDS.index(card)))
            while real.attack:
                seat = real.attack.waiting_on[0]
                verb, _, space = (answer := random.choice(TITLE.rules.legal(real, seat))).partition(
                    " "
                )
                real = play(real, seat, [answer], CHANCE)
                view_data = (
                    model.sprint(view_data, seat, sea.number[space], 1)
                    if verb == "sprint"
                    else view_data
                )
            if card == "smash":
                view_data = model.land_smash(sea, view_data)
            elif card == "charge":
                view_data = model.land_charge(
                    sea, view_data, int(target), now.boats[int(target) - 1].at
                )
            else:
                view_data = model.dive(now, int(target))
            assert fast(real, WHALE) == view_data
            landed += 1
    assert landed


@pytest.mark.parametrize("seats", TITLE.seat_counts)
def test_the_last_boat_to_answer_foresees_what_each_answer_brings(seats):
    answered = 0
    for position, full in positions(seats, {"whaler_deck": {"sprint": 10, "rope": 2}}):
        if position.attack and len(position.attack.waiting_on) == 1:
            seat = position.attack.waiting_on[0]
            own = context(position, full, seat)
            for moves, landed in boat_plans.answers(own, fast(position, seat), position.attack):
                assert fast(play(position, seat, moves, CHANCE), seat) == landed
                answered += 1
    assert answered > 20


@every_setup
def test_a_sampled_position_fits_the_view_and_holds_the_same_cards(seats, options):
    def cards(position):
        piles = position.whale_cards, position.whaler_cards
        return sorted(sum([*position.hands, *(p.draw + p.discard for p in piles)], ()))

    for position, full in positions(seats, options, seeds=1):
        for seat in range(seats):
            imagined = sample_position(view(position, seat), full, Random(seat))
            assert view(imagined, seat) == view(position, seat)
            assert cards(imagined) == cards(position)


def expert_plays(sea, seat, seed=1):
    """The expert's moves until someone else is waited on."""
    moves, options = [], as_json(TITLE.options.read({}, 3))
    while seat in TITLE.rules.waiting_on(sea.position):
        view_data = as_json(view(sea.position, seat)) | {"options": options}
        moves.append(
            TITLE.bots.levels["expert"](
                view_data, seat, TITLE.rules.legal(sea.position, seat), Random(seed)
            )
        )
        sea.play(seat, moves[-1])
    return moves


def test_a_boat_finds_the_whole_turn_that_wins():
    hands = {1: ["keen-eye", "sprint", "harpoon"]}
    sea = set_up(1, at="f2", boats=("f7", "k11"), hands=hands, hit_points=2, submerged=True)

    assert sorted(expert_plays(sea, 1)) == ["harpoon", "keen-eye", "move f5", "sprint f4"]
    assert sea.position.winner == "boats"


def test_the_whale_swims_to_where_one_smash_ends_the_match():
    sea = set_up(WHALE, at="c4", boats=("f4", "f8"), hands={WHALE: ["smash"]}, crews=(1, 1))
    sea.position = replace(sea.position, phase="swim", steps_left=3)

    assert expert_plays(sea, WHALE)[1:] == ["smash"]
    assert sea.position.attack.waiting_on == (1, 2)


@pytest.mark.slow
def test_the_kept_weights_beat_casual():
    as_whale = simulate(TITLE, ["expert", "casual", "casual"], 25, seed=1, options=EVEN.options)
    as_boats = simulate(TITLE, ["casual", "expert", "expert"], 25, seed=1, options=EVEN.options)

    assert as_whale.wins[0] + as_boats.wins[1] >= 30


def hidden_whales():
    """Positions from experts' matches in which a boat is to move, and cannot see the Whale."""
    options = TITLE.options.read({}, 3)
    for seed in range(12):
        chance, random = SeededChance(seed), Random(seed)
        position = dealt_position(3, options, chance)
        while position.winner is None:
            seat = TITLE.rules.waiting_on(position)[0]
            if seat != WHALE and position.whale.drift:
                yield position, options, seat
            given = as_json(view(position, seat)) | {"options": as_json(options)}
            move = choose(given, seat, TITLE.rules.legal(position, seat), random)
            position = play(position, seat, [move], chance)


@pytest.mark.slow
def test_a_boat_guesses_where_the_whale_has_gone_better_than_chance():
    guessed = by_chance = 0
    for position, options, seat in hidden_whales():
        own, whale = context(position, options, seat), position.whale
        possible = within(position.radius, whale.last_seen, whale.drift)
        guesses = [own.sea.names[space] for space in own.guesses]
        assert set(guesses) <= set(possible)
        guessed += fmean(distance(space, whale.at) <= 1 for space in guesses)
        by_chance += fmean(distance(space, whale.at) <= 1 for space in possible)
    assert guessed > 1.2 * by_chance > 10


def test_the_whale_does_not_always_swim_to_the_same_space_under_water():
    def swim(seed):
        sea = set_up(
            WHALE, at="c4", boats=("i8", "i9"), hands={WHALE: ["submerge"]}, submerged=True
        )
        sea.position = replace(sea.position, phase="swim", steps_left=2)
        return expert_plays(sea, WHALE, seed)[0]

    assert len({swim(seed) for seed in range(12)}) > 1
