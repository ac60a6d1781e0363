"""Verdicts on moves, each from what its player could know. They are all estimates."""

from random import Random
from statistics import fmean
from typing import Any

import msgspec

from games.engine.contract.coach import Chances, Opening, Verdict
from games.titles.white_whale.bots.expert import boat_plans
from games.titles.white_whale.bots.expert.choices import read_view
from games.titles.white_whale.bots.expert.determinization import sample_position
from games.titles.white_whale.bots.expert.fast_model import HARPOON, fast_position_of
from games.titles.white_whale.bots.expert.network import tuned_evaluator
from games.titles.white_whale.bots.expert.planner import best_plans, endings
from games.titles.white_whale.bots.expert.planning_context import (
    PlanningContext,
    TurnPlan,
    context_of,
)
from games.titles.white_whale.bots.expert.playout import SeededChance, dealt_position, play, score
from games.titles.white_whale.rules.options import WhiteWhaleOptions
from games.titles.white_whale.rules.position import WHALE
from games.titles.white_whale.rules.view import WhiteWhaleView, view

_DEALS = 100
_FINALISTS, _EVERY_PLAN = 4, 10_000


def opening(given: dict[str, Any], seats: int) -> Opening:
    """Each seat's chance at the start, averaged over many deals."""
    options = msgspec.convert(given, WhiteWhaleOptions)
    deals = (view(dealt_position(seats, options, SeededChance(n)), WHALE) for n in range(_DEALS))
    starts = (best_plans(context_of(s, options, WHALE, tuned_evaluator), s)[0] for s in deals)
    return Opening(_by_seat(fmean(plan.chance for plan in starts), WHALE, seats), is_exact=False)


def review(view_data: dict[str, Any], seat: int, legal: list[str], move: str) -> Verdict:
    """Compare a played move with the best plan."""
    seen, options, context = read_view(view_data, seat)
    best, seats = _best(context, seen), len(seen.boats) + 1
    chance = best.chance
    if move != best.moves[0]:
        chance = min(chance, _chance_after(move, context, seen, options))
    return Verdict(best.moves, _by_seat(best.chance, seat, seats), _by_seat(chance, seat, seats))


def _best(context: PlanningContext, seen: WhiteWhaleView) -> TurnPlan:
    plans = best_plans(context, seen, _FINALISTS)
    # The network overrates a mere look, since a view forgets how long the Whale has been saving
    # cards once it is spotted. So nobody is blamed for a Keen Eye that no harpoon could follow.
    if not fast_position_of(context.sea, seen, context.seat).hand[HARPOON]:
        plans = [plan for plan in plans if plan.moves != ("keen-eye",)]
    return _best_with_discards(context, plans)


def _best_with_discards(context: PlanningContext, plans: list[TurnPlan]) -> TurnPlan:
    def finished(plan: TurnPlan) -> TurnPlan:
        if plan.after is None:
            return plan
        ending = endings(context, plan.after)[0]
        return TurnPlan(plan.moves + ending.moves, ending.chance)

    return max(map(finished, plans[:_FINALISTS]), key=lambda plan: plan.chance)


def _chance_after(
    move: str, context: PlanningContext, seen: WhiteWhaleView, options: WhiteWhaleOptions
) -> float:
    seat, now = context.seat, fast_position_of(context.sea, seen, context.seat)
    if move == "end":
        return next(plan.chance for plan in endings(context, now) if plan.moves == (move,))
    if move == "keen-eye":
        return boat_plans.keen_eye_chance(context, now, seen.steps_left)
    if seen.attack or (seat == WHALE and not move.startswith("discard")):
        plans = best_plans(context, seen, _EVERY_PLAN)
        # A Sprint that leads to no escape is no better than bracing.
        for first in (move, "brace"):
            if begun := [plan for plan in plans if plan.moves[:1] == (first,)]:
                return _best_with_discards(context, begun).chance
    # What is left shows the player nothing new, so any position that fits the view will do.
    position = play(sample_position(seen, options, Random(0)), seat, [move], SeededChance(0))
    return score(position, seat) if position.winner else _best(context, view(position, seat)).chance


def _by_seat(chance: float, seat: int, seats: int) -> Chances:
    whale = chance if seat == WHALE else 1 - chance
    return (whale, *[1 - whale] * (seats - 1))
