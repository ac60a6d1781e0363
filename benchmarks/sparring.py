"""One-turn planners for the White Whale expert to spar with, as bots for `spyhop simulate`.

Each tries every whole turn, as the expert does, and takes the one that its own judge likes best.
"""

from functools import cache

import msgspec
import numpy as np

from games.titles.white_whale.bots.expert import network
from games.titles.white_whale.bots.expert.features import describe
from games.titles.white_whale.bots.expert.planner import best_plans, whole
from games.titles.white_whale.bots.expert.planning_context import BOATS, HAND, context_of
from games.titles.white_whale.bots.expert.playout import SeededChance, dealt, play
from games.titles.white_whale.rules.legality import waiting_on
from games.titles.white_whale.rules.options import OPTIONS, WhiteWhaleOptions
from games.titles.white_whale.rules.position import WHALE, WHALE_STEPS
from games.titles.white_whale.rules.view import WhiteWhaleView, view


def planner(judge):
    def choose(told, seat, legal):
        seen = msgspec.convert(told, WhiteWhaleView)
        outlook = context_of(seen, msgspec.convert(told["options"], WhiteWhaleOptions), seat, judge)
        plan = best_plans(outlook, seen)[0]
        return (plan.moves or whole(outlook, plan))[0]

    return choose


def style(*, crew, rope, under, danger, threat, huddle, cards):
    """A judge that adds up what it sees. Every weight is in hit points."""
    # What a kept card is worth beside a fresh one, in each deck's order.
    kept = {True: np.array([0.1, 0.3, -0.3, 1.0, 0]), False: np.array([0.2, 0.6, 0.3, -0.3, -0.3])}

    def judge(outlook, rows):
        sea, (_, hit_points, whale, _, is_under, _) = outlook.sea, rows.T[:HAND]
        at, crews, ropes = (rows.T[BOATS + field :: 4] for field in range(3))
        crewed, gap = crews > 0, sea.gaps[whale, at]
        steps = np.maximum(0, WHALE_STEPS - ropes.sum(0) - is_under)
        exposed = crewed * (0.5 * (gap <= steps + 2) + 0.5 * (gap <= steps + 1))
        armed = crewed * (sea.to_close_throw[whale, at] <= crews) * (1 - 0.7 * is_under)
        close = ((sea.gaps[at[:, None], at] <= 2) * crewed * crewed[:, None]).sum((0, 1))
        hand = cards * rows[:, HAND:BOATS] @ kept[outlook.seat == WHALE]
        worth = hit_points - crew * (crews.sum(0) + 0.5 * crewed.sum(0)) - rope * ropes.sum(0)
        worth += under * is_under + huddle * (close - crewed.sum(0)) / 2
        if outlook.seat == WHALE:
            worth += hand - threat * armed.sum(0) + 0.2 * danger * exposed.sum(0)
        else:
            # A pull towards the Whale, so that boats do not wait for ever at the rim.
            worth += danger * exposed.sum(0) - hand + 0.05 * (crewed * gap).sum(0)
        return network.chances_from(worth / 8)

    return judge


@cache
def _fitted_weights():
    """For each side, the plain sum of the expert's features that best predicts its own choices."""
    inputs, odds = ({side: [] for side in network.SIDES} for _ in range(2))

    def noting(outlook, rows):
        chances = network.tuned_judge()(outlook, rows)
        side, likeliest = network.side_of(outlook.seat), np.argsort(chances)
        # Mostly the mover's best few, since those are the ones to be told apart.
        likeliest = likeliest[::-1] if outlook.seat == WHALE else likeliest
        picked = np.concatenate([likeliest[:8], likeliest[8 :: 1 + len(rows) // 8]])
        seen, value = _flat(outlook, rows[picked]), np.log(chances / (1 - chances))[picked]
        inputs[side].append(seen - seen.mean(0))
        odds[side].append(value - value.mean())
        return chances

    for number in range(100):
        seats, chance = 3 + number % 2, SeededChance(number)
        table = dealt(seats, options := OPTIONS.read({}, seats), chance)
        while table.winner is None:
            seen = view(table, seat := waiting_on(table)[0])
            outlook = context_of(seen, options, seat, noting)
            table = play(table, seat, whole(outlook, best_plans(outlook, seen)[0]), chance)
    fits = {side: (np.concatenate(inputs[side]), np.concatenate(odds[side])) for side in inputs}
    return {
        side: np.linalg.solve(x.T @ x + np.eye(x.shape[1]), x.T @ y)
        for side, (x, y) in fits.items()
    }


def _flat(outlook, rows):
    seen = describe(outlook, rows)
    own = [seen.boats[:, outlook.seat - 1]] if outlook.seat != WHALE else []
    return np.concatenate([seen.table, seen.boats.sum(1), *own]).T.astype(float)


def _fitted(outlook, rows):
    odds = _flat(outlook, rows) @ _fitted_weights()[network.side_of(outlook.seat)]
    return network.chances_from((odds - odds.mean()) / 2)


brawler = planner(style(crew=1.6, rope=0.5, under=0.8, danger=0.2, threat=0.2, huddle=0.2, cards=1))
wary = planner(style(crew=2.2, rope=0.2, under=1.5, danger=1.3, threat=0.9, huddle=0.6, cards=1))
roper = planner(style(crew=1.7, rope=1.6, under=1.0, danger=0.6, threat=0.5, huddle=0.4, cards=1.2))
fitted = planner(_fitted)
# The expert itself, with no look ahead.
unaided = planner(lambda outlook, rows: network.tuned_judge()(outlook, rows))
