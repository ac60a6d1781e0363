"""The best plans for the rest of one turn, from one seat's view."""

from itertools import product

from games.titles.white_whale.bots.expert import boat_plans, whale_plans
from games.titles.white_whale.bots.expert.fast_model import (
    FastPosition,
    card_names,
    fast_position_of,
    spend,
)
from games.titles.white_whale.bots.expert.planning_context import PlanningContext, TurnPlan
from games.titles.white_whale.bots.expert.rows import Stage, rows_of
from games.titles.white_whale.rules.position import WHALE
from games.titles.white_whale.rules.view import WhiteWhaleView


def best_plans(context: PlanningContext, seen: WhiteWhaleView, most: int = 1) -> list[TurnPlan]:
    """The best few plans of a seat that is waited on, the best first."""
    now = fast_position_of(context.sea, seen, context.seat)
    if seen.attack:
        moves, landed = zip(*boat_plans.answers(context, now, seen.attack), strict=True)
        chances = context.chances(rows_of(landed, Stage.ANSWERED)).tolist()
        plans = list(map(TurnPlan, moves, chances))
    elif seen.phase == "start":
        plans = whale_plans.start_plans(context, now)
    elif context.seat == WHALE:
        steps = seen.steps_left if seen.phase == "swim" else None
        plans = whale_plans.turn_plans(context, now, steps)
    else:
        plans = boat_plans.turn_plans(context, now, seen.steps_left, seen.keen_eye, most)
    return sorted(plans, key=lambda plan: -plan.chance)[:most]


def endings(context: PlanningContext, now: FastPosition) -> list[TurnPlan]:
    """Each way to discard and end the turn, the best first."""
    limit = sum(now.hand) if now.seat == WHALE else now.boats[now.seat - 1].crew
    lists, kept = [], []
    for counts in product(*(range(held + 1) for held in now.hand)):
        if sum(now.hand) - sum(counts) <= limit:
            after, moves = now, []
            for card, count in enumerate(counts):
                if count:
                    after = spend(after, card, count)
                    moves += [f"discard {card_names(now.seat)[card]}"] * count
            lists.append((*moves, "end"))
            kept.append(after)
    chances = context.chances(rows_of(kept, Stage.KEPT)).tolist()
    return sorted(map(TurnPlan, lists, chances), key=lambda plan: -plan.chance)


def whole_turn(context: PlanningContext, plan: TurnPlan) -> tuple[str, ...]:
    """A plan's moves, with its discards and `end` if nothing is left to learn first."""
    return plan.moves + endings(context, plan.after)[0].moves if plan.after else plan.moves
