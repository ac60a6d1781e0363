"""Matches of the planner against itself, and what each position turned out to be worth."""

from collections import defaultdict
from random import Random

import msgspec
import numpy as np

from benchmarks import sparring
from games.titles.white_whale.bots.casual import casual
from games.titles.white_whale.bots.expert import boat_plans, network, planner
from games.titles.white_whale.bots.expert.fast_model import (
    SPRINT,
    card_names,
    fast_position_of,
    spend,
)
from games.titles.white_whale.bots.expert.features import features_of
from games.titles.white_whale.bots.expert.planning_context import Stage, context_of, rows_of
from games.titles.white_whale.bots.expert.playout import SeededChance, dealt_position, play, score
from games.titles.white_whale.rules.cards import WHALE_DECK, WHALER_DECK
from games.titles.white_whale.rules.legality import legal, waiting_on
from games.titles.white_whale.rules.options import OPTIONS
from games.titles.white_whale.rules.position import WHALE
from games.titles.white_whale.rules.view import view

# How much a position's worth rests on later positions rather than the next: TD's lambda.
TRACE = 0.45
# `wary` and `fitted` are left out, so that the benchmark has opponents that were never met.
PARTNERS = (lambda *view_data: casual(*view_data, Random(0)), sparring.brawler, sparring.roper)


def varied_options(random, seats):
    """Mostly the standard set-up at other hit points, and now and then something unusual."""
    low, high = (7, 17) if seats == 3 else (13, 28)
    given = {"hit_points": int(random.integers(low, high))}
    if random.random() < 0.12:
        given = {"hit_points": int(random.integers(3, 41)), "radius": int(random.integers(3, 9))}
    if random.random() < 0.12:
        for name, deck in (("whale_deck", WHALE_DECK), ("whaler_deck", WHALER_DECK)):
            counts = random.multinomial(sum(deck.values()), random.dirichlet([3] * len(deck)))
            given[name] = dict(zip(deck, counts.tolist(), strict=True))
    if random.random() < 0.04:
        given["round_limit"] = int(random.integers(2, 9))
    return OPTIONS.read(given, seats)


def partner(random):
    """Another style of play for one side. The Whale has more to learn, so it meets more."""
    side = "boats" if random.random() < 0.8 else "whale"
    return {side: PARTNERS[random.integers(len(PARTNERS))]}


def play_match(networks, random, seats, partners):
    """Play a match. Returns its last position, and (side, features, worth) samples."""
    options, chance = varied_options(random, seats), SeededChance(random.random())
    position, evaluated = dealt_position(seats, options, chance), defaultdict(list)
    while position.winner is None:
        seat = waiting_on(position)[0]
        seen = view(position, seat)
        if bot := partners.get(network.side_of(seat)):
            view_data = msgspec.to_builtins(seen) | {"options": msgspec.to_builtins(options)}
            position = play(position, seat, [bot(view_data, seat, legal(position, seat))], chance)
            continue
        context = context_of(seen, options, seat, _noisy_evaluator(networks, random))
        moves, rows = _choose(context, seen)
        if rows is not None:
            evaluated[seat].append(features_of(context, rows))
        position = play(position, seat, moves, chance)

    samples = []
    for seat, positions in evaluated.items():
        side, worth = network.side_of(seat), score(position, WHALE)
        for features in reversed(positions):
            samples.append((side, features, worth))
            believed = network.chances_from(network.run(networks[side], features).odds)[0]
            worth = TRACE * worth + (1 - TRACE) * believed
    return position, samples


def _noisy_evaluator(networks, random):
    """An evaluator with noise, so that moves which look a little worse get tried too."""
    noise = 0.3 if random.random() < 0.08 else 0.04

    def evaluator(context, rows):
        odds = network.run(networks[network.side_of(context.seat)], features_of(context, rows)).odds
        return network.chances_from(odds + noise * random.standard_normal(len(odds)))

    return evaluator


def _choose(context, seen):
    """The next moves, and the rows that the network is to learn from, if they reach any."""
    now = fast_position_of(context.sea, seen, context.seat)
    if seen.attack and not now.hand[SPRINT]:
        return ["brace"], None
    plan = planner.best_plans(context, seen)[0]
    if seen.attack:
        landed = dict(boat_plans.answers(context, now, seen.attack))[plan.moves]
        return plan.moves, None if landed.is_over else rows_of([landed], Stage.ANSWERED)
    if plan.after is None:
        return plan.moves, None
    ending, kept = planner.endings(context, plan.after)[0], plan.after
    for discard in ending.moves[:-1]:
        kept = spend(kept, card_names(context.seat).index(discard.split()[1]))
    rows = [rows_of([plan.after], Stage.PLAYED), rows_of([kept], Stage.KEPT)]
    return plan.moves + ending.moves, np.concatenate(rows)
