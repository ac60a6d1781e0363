"""One-turn planners for the White Whale expert to spar with, as bots for `spyhop simulate`.

Each tries every whole turn, as the expert does, and takes the best by its own evaluator.
"""

from functools import cache

import msgspec
import numpy as np

from games.titles.white_whale.bots.expert import network
from games.titles.white_whale.bots.expert.features import features_of
from games.titles.white_whale.bots.expert.planner import best_plans, whole_turn
from games.titles.white_whale.bots.expert.planning_context import BOATS, HAND, context_of
from games.titles.white_whale.bots.expert.playout import SeededChance, dealt_position, play
from games.titles.white_whale.rules.legality import waiting_on
from games.titles.white_whale.rules.options import OPTIONS, WhiteWhaleOptions
from games.titles.white_whale.rules.position import WHALE, WHALE_STEPS
from games.titles.white_whale.rules.view import WhiteWhaleView, view


def planner(evaluator):
    def choose(view_data, seat, legal):
        seen = msgspec.convert(view_data, WhiteWhaleView)
        context = context_of(
            seen, msgspec.convert(view_data["options"], WhiteWhaleOptions), seat, evaluator
        )
        plan = best_plans(context, seen)[0]
        return (plan.moves or whole_turn(context, plan))[0]

    return choose


def style(*, crew, rope, under, danger, threat, huddle, cards):
    """Make an evaluator that is a weighted sum. Every weight is in hit points."""
    # What a kept card is worth beside a fresh one, in each deck's order.
    kept = {True: np.array([0.1, 0.3, -0.3, 1.0, 0]), False: np.array([0.2, 0.6, 0.3, -0.3, -0.3])}

    def evaluator(context, rows):
        sea, (_, hit_points, whale, _, is_under, _) = context.sea, rows.T[:HAND]
        at, crews, ropes = (rows.T[BOATS + field :: 4] for field in range(3))
        crewed, gap = crews > 0, sea.gaps[whale, at]
        steps = np.maximum(0, WHALE_STEPS - ropes.sum(0) - is_under)
        exposed = crewed * (0.5 * (gap <= steps + 2) + 0.5 * (gap <= steps + 1))
        armed = crewed * (sea.to_close_throw[whale, at] <= crews) * (1 - 0.7 * is_under)
        close = ((sea.gaps[at[:, None], at] <= 2) * crewed * crewed[:, None]).sum((0, 1))
        hand = cards * rows[:, HAND:BOATS] @ kept[context.seat == WHALE]
        worth = hit_points - crew * (crews.sum(0) + 0.5 * crewed.sum(0)) - rope * ropes.sum(0)
        worth += under * is_under + huddle * (close - crewed.sum(0)) / 2
        if context.seat == WHALE:
            worth += hand - threat * armed.sum(0) + 0.2 * danger * exposed.sum(0)
        else:
            # A pull towards the Whale, so that boats do not wait for ever at the rim.
            worth += danger * exposed.sum(0) - hand + 0.05 * (crewed * gap).sum(0)
        return network.chances_from(worth / 8)

    return evaluator


@cache
def _fitted_weights():
    """For each side, the plain sum of the expert's features that best predicts its own choices."""
    inputs, odds = ({side: [] for side in network.SIDES} for _ in range(2))

    def noting(context, rows):
        chances = network.tuned_evaluator()(context, rows)
        side, likeliest = network.side_of(context.seat), np.argsort(chances)
        # Mostly the mover's best few, since those are the ones to be told apart.
        likeliest = likeliest[::-1] if context.seat == WHALE else likeliest
        picked = np.concatenate([likeliest[:8], likeliest[8 :: 1 + len(rows) // 8]])
        seen, value = _flat(context, rows[picked]), np.log(chances / (1 - chances))[picked]
        inputs[side].append(seen - seen.mean(0))
        odds[side].append(value - value.mean())
        return chances

    for number in range(100):
        seats, chance = 3 + number % 2, SeededChance(number)
        position = dealt_position(seats, options := OPTIONS.read({}, seats), chance)
        while position.winner is None:
            seen = view(position, seat := waiting_on(position)[0])
            context = context_of(seen, options, seat, noting)
            position = play(
                position, seat, whole_turn(context, best_plans(context, seen)[0]), chance
            )
    fits = {side: (np.concatenate(inputs[side]), np.concatenate(odds[side])) for side in inputs}
    return {
        side: np.linalg.solve(x.T @ x + np.eye(x.shape[1]), x.T @ y)
        for side, (x, y) in fits.items()
    }


def _flat(context, rows):
    seen = features_of(context, rows)
    own = [seen.boats[:, context.seat - 1]] if context.seat != WHALE else []
    return np.concatenate([seen.overall, seen.boats.sum(1), *own]).T.astype(float)


def _fitted(context, rows):
    odds = _flat(context, rows) @ _fitted_weights()[network.side_of(context.seat)]
    return network.chances_from((odds - odds.mean()) / 2)


brawler = planner(style(crew=1.6, rope=0.5, under=0.8, danger=0.2, threat=0.2, huddle=0.2, cards=1))
wary = planner(style(crew=2.2, rope=0.2, under=1.5, danger=1.3, threat=0.9, huddle=0.6, cards=1))
roper = planner(style(crew=1.7, rope=1.6, under=1.0, danger=0.6, threat=0.5, huddle=0.4, cards=1.2))
fitted = planner(_fitted)
# The expert itself, with no look ahead.
unaided = planner(lambda context, rows: network.tuned_evaluator()(context, rows))
