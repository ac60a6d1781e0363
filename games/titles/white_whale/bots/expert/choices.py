"""The expert's move. It keeps no memory: before each move it plans again from its view."""

from random import Random
from typing import Any

import msgspec

from games.titles.white_whale.bots.expert.lookahead import best_of
from games.titles.white_whale.bots.expert.network import tuned_judge
from games.titles.white_whale.bots.expert.planner import best_plans, whole
from games.titles.white_whale.bots.expert.planning_context import Plan, PlanningContext, context_of
from games.titles.white_whale.rules.options import WhiteWhaleOptions
from games.titles.white_whale.rules.position import WHALE
from games.titles.white_whale.rules.view import WhiteWhaleView

_PLANS, _RIVALS = 24, 4
# Plans within this of the best are worth a look ahead.
_CLOSE = 0.04
# Plans within this of each other are mirror images, or the same by another way.
_SAME = 1e-5


def choose(view: dict[str, Any], seat: int, legal: list[str], random: Random) -> str:
    seen, options, outlook = read(view, seat)
    plans = best_plans(outlook, seen, _PLANS)
    if seat == WHALE:
        # Mirror images are taken in a random order, so that a hidden swim cannot be foretold.
        plans.sort(key=lambda plan: _SAME * random.random() - plan.chance)
    rivals = plans[:1] if seen.phase == "start" else close_rivals(plans)
    best = best_of(rivals, outlook, seen, options, random) if len(rivals) > 1 else rivals[0]
    return (best.moves or whole(outlook, best))[0]


def read(
    view: dict[str, Any], seat: int
) -> tuple[WhiteWhaleView, WhiteWhaleOptions, PlanningContext]:
    seen = msgspec.convert(view, WhiteWhaleView)
    options = msgspec.convert(view["options"], WhiteWhaleOptions)
    return seen, options, context_of(seen, options, seat, tuned_judge())


def close_rivals(plans: list[Plan]) -> list[Plan]:
    """The best plan, and those near it that begin with other moves."""
    rivals = plans[:1]
    for plan in plans[1:]:
        is_new = all(
            plan.moves[:1] != rival.moves[:1] and abs(plan.chance - rival.chance) > _SAME
            for rival in rivals
        )
        if is_new and plans[0].chance - plan.chance < _CLOSE and plans[0].chance < 1:
            rivals.append(plan)
    return rivals[:_RIVALS]
