"""Telling close plans apart by playing a round on from each, on the same imagined tables."""

import math
from random import Random

from games.titles.white_whale.bots.expert.board_lookup import Numbers
from games.titles.white_whale.bots.expert.determinization import sample_position
from games.titles.white_whale.bots.expert.planner import best_plans, whole
from games.titles.white_whale.bots.expert.planning_context import (
    Chances,
    Judge,
    Plan,
    PlanningContext,
    context_of,
)
from games.titles.white_whale.bots.expert.playout import SeededChance, play, score
from games.titles.white_whale.rules.legality import waiting_on
from games.titles.white_whale.rules.options import WhiteWhaleOptions
from games.titles.white_whale.rules.position import Position
from games.titles.white_whale.rules.view import WhiteWhaleView, view

# A move's work is bounded by these counts, never by the clock, so a seeded run repeats.
MAX_TABLES = 12
MAX_POSITIONS = 24_000
# A call to the judge costs about as much as this many more positions.
_CALL = 150
# A plan's own judgement weighs as much as this many imagined tables.
_TRUST = 4
# About how much two plans differ on one table by chance. A plan that falls further behind than
# chance explains is dropped.
_SPREAD = 0.08


class _Counted:
    """A judge that counts its work."""

    def __init__(self, judge: Judge) -> None:
        self._judge, self.positions = judge, 0

    def __call__(self, outlook: PlanningContext, rows: Numbers) -> Chances:
        self.positions += len(rows) + _CALL
        return self._judge(outlook, rows)


def best_of(
    plans: list[Plan],
    outlook: PlanningContext,
    seen: WhiteWhaleView,
    options: WhiteWhaleOptions,
    random: Random,
) -> Plan:
    judge, openings = _Counted(outlook.judge), [whole(outlook, plan) for plan in plans]
    totals = {number: _TRUST * plan.chance for number, plan in enumerate(plans)}
    for weight in range(_TRUST + 1, _TRUST + 1 + MAX_TABLES):
        table, draws = sample_position(seen, options, random), random.random()
        for number in totals:
            totals[number] += a_round_on(
                table, outlook.seat, openings[number], options, judge, draws
            )
        keeping_up = max(totals.values()) - _SPREAD * math.sqrt(weight)
        totals = {number: total for number, total in totals.items() if total >= keeping_up}
        if len(totals) == 1 or judge.positions > MAX_POSITIONS:
            break
    return plans[max(totals, key=totals.__getitem__)]


def a_round_on(
    table: Position,
    seat: int,
    opening: tuple[str, ...],
    options: WhiteWhaleOptions,
    judge: Judge,
    draws: float,
) -> float:
    """The seat's chance at its next turn, when every seat plans from its own view until then."""
    began = table.round, table.turn
    table = play(table, seat, opening, _draws_for(table, draws))
    while table.winner is None:
        mover = waiting_on(table)[0]
        if table.attack and "sprint" not in table.hands[mover]:
            table = play(table, mover, ["brace"], _draws_for(table, draws))
            continue
        seen = view(table, mover)
        outlook = context_of(seen, options, mover, judge)
        plan = best_plans(outlook, seen)[0]
        # An empty boat has no next turn, so the next boat to have one speaks for it.
        is_ours = mover == seat or (seat and mover and not table.boat(seat).crew)
        if is_ours and mover == table.turn and (table.round, table.turn) != began:
            return plan.chance
        table = play(table, mover, whole(outlook, plan), _draws_for(table, draws))
    return score(table, seat)


def _draws_for(table: Position, draws: float) -> SeededChance:
    # Each turn has draws of its own, so that plans are compared under the same luck.
    return SeededChance(draws + (table.turn or 0))
