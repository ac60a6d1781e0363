"""One-turn planners to measure the White Whale expert against, as bots for `spyhop simulate`.

Each tries every whole turn, as the expert does, and takes the best by its own evaluator.
"""

import msgspec
import numpy as np

from games.titles.white_whale.bots.expert import network
from games.titles.white_whale.bots.expert.planner import best_plans, whole_turn
from games.titles.white_whale.bots.expert.planning_context import context_of
from games.titles.white_whale.bots.expert.rows import BOATS, HAND
from games.titles.white_whale.rules.options import WhiteWhaleOptions
from games.titles.white_whale.rules.position import WHALE, WHALE_STEPS
from games.titles.white_whale.rules.view import WhiteWhaleView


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


brawler = planner(style(crew=1.6, rope=0.5, under=0.8, danger=0.2, threat=0.2, huddle=0.2, cards=1))
wary = planner(style(crew=2.2, rope=0.2, under=1.5, danger=1.3, threat=0.9, huddle=0.6, cards=1))
roper = planner(style(crew=1.7, rope=1.6, under=1.0, danger=0.6, threat=0.5, huddle=0.4, cards=1.2))
