"""The expert's move. It keeps no memory: before each move it plans again from its view."""

from random import Random
from typing import Any

import msgspec

from games.titles.white_whale.bots.expert.lookahead import best_by_lookahead
from games.titles.white_whale.bots.expert.network import tuned_evaluator
from games.titles.white_whale.bots.expert.planner import best_plans, whole_turn
from games.titles.white_whale.bots.expert.planning_context import (
    PlanningContext,
    TurnPlan,
    context_of,
)
from games.titles.white_whale.rules.options import WhiteWhaleOptions
from games.titles.white_whale.rules.position import WHALE
from games.titles.white_whale.rules.view import WhiteWhaleView

_PLANS, _CANDIDATES = 24, 4
# Plans within this of the best are worth a look ahead.
_CLOSE = 0.04
# Plans within this of each other are mirror images, or the same by another way.
_SAME = 1e-5


def choose(view: dict[str, Any], seat: int, legal: list[str], random: Random) -> str:
    """Play the first move of the best plan, looking a round ahead if several are close."""
    seen, options, context = read_view(view, seat)
    plans = best_plans(context, seen, _PLANS)
    if seat == WHALE:
        # Mirror images are taken in a random order, so that a hidden swim cannot be foretold.
        plans.sort(key=lambda plan: _SAME * random.random() - plan.chance)
    candidates = plans[:1] if seen.phase == "start" else close_candidates(plans)
    best = (
        best_by_lookahead(candidates, context, seen, options, random)
        if len(candidates) > 1
        else candidates[0]
    )
    return (best.moves or whole_turn(context, best))[0]


def read_view(
    view: dict[str, Any], seat: int
) -> tuple[WhiteWhaleView, WhiteWhaleOptions, PlanningContext]:
    """Decode what a bot is given into its view, the options and a context for planning."""
    seen = msgspec.convert(view, WhiteWhaleView)
    options = msgspec.convert(view["options"], WhiteWhaleOptions)
    return seen, options, context_of(seen, options, seat, tuned_evaluator())


def close_candidates(plans: list[TurnPlan]) -> list[TurnPlan]:
    """The best plan, and those near it that begin with other moves."""
    candidates = plans[:1]
    for plan in plans[1:]:
        is_new = all(
            plan.moves[:1] != candidate.moves[:1] and abs(plan.chance - candidate.chance) > _SAME
            for candidate in candidates
        )
        if is_new and plans[0].chance - plan.chance < _CLOSE and plans[0].chance < 1:
            candidates.append(plan)
    return candidates[:_CANDIDATES]
