"""Choosing among close plans by playing a round on from each, in the same sampled positions."""

import math
from random import Random

from games.titles.white_whale.bots.expert.board_lookup import Numbers
from games.titles.white_whale.bots.expert.determinization import sample_position
from games.titles.white_whale.bots.expert.planner import best_plans, whole_turn
from games.titles.white_whale.bots.expert.planning_context import (
    Chances,
    Evaluator,
    PlanningContext,
    TurnPlan,
    context_of,
)
from games.titles.white_whale.bots.expert.playout import SeededChance, play, score
from games.titles.white_whale.rules.legality import waiting_on
from games.titles.white_whale.rules.options import WhiteWhaleOptions
from games.titles.white_whale.rules.position import Position
from games.titles.white_whale.rules.view import WhiteWhaleView, view

# A move's work is bounded by these counts, never by the clock, so a seeded run repeats.
MAX_SAMPLES = 12
MAX_POSITIONS = 24_000
# A call to the evaluator costs about as much as this many more positions.
_CALL = 150
# The network's first estimate of a plan weighs as much as this many samples.
_PRIOR_WEIGHT = 4
# About how much two plans differ on one sample by chance. A plan that falls further behind than
# chance explains is dropped.
_SPREAD = 0.08


class _CountingEvaluator:
    """An evaluator that counts the positions it is asked about."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator, self.positions = evaluator, 0

    def __call__(self, context: PlanningContext, rows: Numbers) -> Chances:
        self.positions += len(rows) + _CALL
        return self._evaluator(context, rows)


def best_by_lookahead(
    plans: list[TurnPlan],
    context: PlanningContext,
    seen: WhiteWhaleView,
    options: WhiteWhaleOptions,
    random: Random,
) -> TurnPlan:
    """Return the plan that does best over some sampled positions."""
    evaluator, openings = (
        _CountingEvaluator(context.evaluator),
        [whole_turn(context, plan) for plan in plans],
    )
    totals = {number: _PRIOR_WEIGHT * plan.chance for number, plan in enumerate(plans)}
    for weight in range(_PRIOR_WEIGHT + 1, _PRIOR_WEIGHT + 1 + MAX_SAMPLES):
        position, draws = sample_position(seen, options, random), random.random()
        for number in totals:
            totals[number] += chance_after_round(
                position, context.seat, openings[number], options, evaluator, draws
            )
        keeping_up = max(totals.values()) - _SPREAD * math.sqrt(weight)
        totals = {number: total for number, total in totals.items() if total >= keeping_up}
        if len(totals) == 1 or evaluator.positions > MAX_POSITIONS:
            break
    return plans[max(totals, key=totals.__getitem__)]


def chance_after_round(
    position: Position,
    seat: int,
    opening: tuple[str, ...],
    options: WhiteWhaleOptions,
    evaluator: Evaluator,
    draws: float,
) -> float:
    """The seat's chance at its next turn, when every seat plans from its own view until then."""
    began = position.round, position.turn
    position = play(position, seat, opening, _draws_for(position, draws))
    while position.winner is None:
        mover = waiting_on(position)[0]
        if position.attack and "sprint" not in position.hands[mover]:
            position = play(position, mover, ["brace"], _draws_for(position, draws))
            continue
        seen = view(position, mover)
        context = context_of(seen, options, mover, evaluator)
        plan = best_plans(context, seen)[0]
        # An empty boat has no next turn, so the next boat to have one speaks for it.
        is_ours = mover == seat or (seat and mover and not position.boat(seat).crew)
        if is_ours and mover == position.turn and (position.round, position.turn) != began:
            return plan.chance
        position = play(position, mover, whole_turn(context, plan), _draws_for(position, draws))
    return score(position, seat)


def _draws_for(position: Position, draws: float) -> SeededChance:
    # Each turn has draws of its own, so that plans are compared under the same luck.
    return SeededChance(draws + (position.turn or 0))
