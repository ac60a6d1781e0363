"""The expert's move. It keeps no memory: before each move it plans again from its view."""

from random import Random
from typing import Any

import msgspec

from games.titles.white_whale.bots.expert.network import tuned_evaluator
from games.titles.white_whale.bots.expert.planner import best_plans, whole_turn
from games.titles.white_whale.bots.expert.planning_context import (
    PlanningContext,
    TurnPlan,
    context_of,
)
from games.titles.white_whale.bots.expert.whereabouts import with_guesses
from games.titles.white_whale.rules.options import WhiteWhaleOptions
from games.titles.white_whale.rules.view import WhiteWhaleView

# The Whale picks among this many of its best spaces, with this much noise on their log odds.
_SPACES, _NOISE = 24, 0.03


def choose(view: dict[str, Any], seat: int, legal: list[str], random: Random) -> str:
    """Play the first move of the best plan."""
    seen, _, context = read_view(view, seat)

    def with_noise(plan: TurnPlan) -> float:
        return plan.chance + random.gauss(0, _NOISE) * plan.chance * (1 - plan.chance)

    if seen.phase in ("start", "swim"):
        # A Whale that always took the best space could be found under water.
        best = max(best_plans(context, seen, _SPACES), key=with_noise)
    else:
        best = best_plans(context, seen)[0]
    return (best.moves or whole_turn(context, best))[0]


def read_view(
    view: dict[str, Any], seat: int
) -> tuple[WhiteWhaleView, WhiteWhaleOptions, PlanningContext]:
    """Decode what a bot is given into its view, the options and a context for planning."""
    seen = msgspec.convert(view, WhiteWhaleView)
    options = msgspec.convert(view["options"], WhiteWhaleOptions)
    return seen, options, with_guesses(context_of(seen, options, seat, tuned_evaluator), seen)
