"""The expert's networks, compiled by numba to judge one row at a time.

The first layer is a sum of one table row for each fact. Positions that are judged one after
another share most of their facts, so only the rows that have changed are swapped.
"""

from functools import cache

import numba
import numpy as np
from numba.extending import register_jitable

from benchmarks.tuning.learning import BOAT_UNITS, FIXED_FACTS, MIDDLE_UNITS, TOP_UNITS
from games.titles.white_whale.bots.expert import facts, features, rows, whereabouts
from games.titles.white_whale.bots.expert.rows import BOATS

compiled = numba.njit(fastmath=True, error_model="numpy")
for shared in (
    *(facts.overall_facts, facts.boat_facts, facts.first_guess, facts.deck_facts),
    *(facts.match_facts, rows.boat_column, whereabouts.spread_over),
):
    register_jitable(error_model="numpy")(shared)

MOST_BOATS = 3
OVERALL_FACTS, BOAT_FACTS = len(features.OVERALL.by_fact), len(features.BOAT.by_fact)
# Every threshold lies between these, so a fact's table has a row for each number between them.
LOWEST, HIGHEST = -3, 30
VALUES, OVERALL_UNITS = HIGHEST - LOWEST + 1, BOAT_UNITS + MIDDLE_UNITS

EVALUATOR = np.dtype(
    [
        ("by_overall_fact", "f4", (OVERALL_FACTS, VALUES, OVERALL_UNITS)),
        ("by_boat_fact", "f4", (BOAT_FACTS, VALUES, BOAT_UNITS)),
        ("from_fixed", "f4", (FIXED_FACTS, OVERALL_UNITS)),
        ("bias", "f4", OVERALL_UNITS),
        ("from_fleet", "f4", (BOAT_UNITS, MIDDLE_UNITS)),
        ("from_middle", "f4", (MIDDLE_UNITS, TOP_UNITS)),
        ("top_bias", "f4", TOP_UNITS),
        ("from_top", "f4", TOP_UNITS),
        # The layers and the facts of the last row that was judged.
        ("overall_sum", "f4", OVERALL_UNITS),
        ("boat_sums", "f4", (MOST_BOATS, BOAT_UNITS)),
        ("fleet", "f4", BOAT_UNITS),
        ("middle", "f4", MIDDLE_UNITS),
        ("top", "f4", TOP_UNITS),
        ("overall_facts", "i8", OVERALL_FACTS),
        ("boat_facts", "i8", (MOST_BOATS, BOAT_FACTS)),
        ("guess", "f8"),
        ("from_guess", "f8"),
        # The counterpart of a `PlanningContext`.
        ("fixed_facts", "f8", FIXED_FACTS),
        ("guesses", "i8", whereabouts.GUESSES),
        ("seat", "i8"),
        ("boats", "i8"),
        ("last_seen", "i8"),
        ("unseen_sprints", "i8"),
        ("unseen_cards", "i8"),
        ("noise", "f8"),
    ]
)


def evaluators_of(networks):
    """Lay some networks out for compiled code."""
    evaluators = np.zeros(len(networks), EVALUATOR)
    for evaluator, network in zip(evaluators, networks, strict=True):
        from_facts, from_fixed = np.split(network.from_overall.T, [-FIXED_FACTS])
        evaluator["by_overall_fact"] = _answers_by_value(features.OVERALL) @ from_facts
        evaluator["by_boat_fact"] = _answers_by_value(features.BOAT) @ network.from_boat.T
        evaluator["from_fixed"] = from_fixed
        for name in ("from_fleet", "from_middle"):
            evaluator[name] = getattr(network, name).T
        for name in ("bias", "top_bias", "from_top", "from_guess"):
            evaluator[name] = getattr(network, name).squeeze()
    return evaluators


@cache
def _answers_by_value(thresholds):
    """The inputs when one fact has some value and all the others are at their lowest."""
    count = len(thresholds.by_fact)
    numbers = np.full((count, count, VALUES), LOWEST, np.int16)
    numbers[range(count), range(count)] = range(LOWEST, HIGHEST + 1)
    return thresholds.answers(numbers).transpose(1, 2, 0).astype(np.float32)


@compiled
def begin(evaluator):
    """Start from the fixed facts, with every other fact at its lowest."""
    for unit in range(OVERALL_UNITS):
        evaluator.overall_sum[unit] = evaluator.bias[unit]
    for fact in range(FIXED_FACTS):
        value = np.float32(evaluator.fixed_facts[fact])
        for unit in range(OVERALL_UNITS):
            evaluator.overall_sum[unit] += value * evaluator.from_fixed[fact, unit]
    evaluator.boat_sums.fill(0)
    evaluator.overall_facts.fill(LOWEST)
    evaluator.boat_facts.fill(LOWEST)


@compiled
def odds_of(sea, evaluator, row):
    """The network's log odds for a row."""
    boats, last_seen = evaluator.boats, evaluator.last_seen
    overall = facts.overall_facts(sea, row, boats, last_seen)
    for fact in range(OVERALL_FACTS):
        value = overall[fact] if fact < len(overall) else row[BOATS + fact - OVERALL_FACTS]
        _set_overall_fact(evaluator, fact, min(max(value, LOWEST), HIGHEST))
    for boat in range(boats):
        known = facts.boat_facts(sea, row, overall, boats, last_seen, boat + 1, evaluator.seat)
        for fact in range(BOAT_FACTS):
            _set_boat_fact(evaluator, boat, fact, min(max(known[fact], LOWEST), HIGHEST))
    evaluator.guess = facts.first_guess(overall)
    return _upper_layers(evaluator) + evaluator.from_guess * evaluator.guess


@compiled
def _set_overall_fact(evaluator, fact, value):
    before = evaluator.overall_facts[fact]
    if before != value:
        table, new, old = evaluator.by_overall_fact, value - LOWEST, before - LOWEST
        for unit in range(OVERALL_UNITS):
            evaluator.overall_sum[unit] += table[fact, new, unit] - table[fact, old, unit]
        evaluator.overall_facts[fact] = value


@compiled
def _set_boat_fact(evaluator, boat, fact, value):
    before = evaluator.boat_facts[boat, fact]
    if before != value:
        table, new, old = evaluator.by_boat_fact, value - LOWEST, before - LOWEST
        for unit in range(BOAT_UNITS):
            evaluator.boat_sums[boat, unit] += table[fact, new, unit] - table[fact, old, unit]
        evaluator.boat_facts[boat, fact] = value


@compiled
def _upper_layers(evaluator):
    zero, overall = np.float32(0), evaluator.overall_sum
    fleet, middle, top = evaluator.fleet, evaluator.middle, evaluator.top
    for unit in range(BOAT_UNITS):
        fleet[unit] = zero
    for boat in range(evaluator.boats):
        for unit in range(BOAT_UNITS):
            fleet[unit] += max(zero, overall[unit] + evaluator.boat_sums[boat, unit])
    for unit in range(MIDDLE_UNITS):
        middle[unit] = overall[BOAT_UNITS + unit]
    for source in range(BOAT_UNITS):
        value = fleet[source]
        if value > 0:
            for unit in range(MIDDLE_UNITS):
                middle[unit] += value * evaluator.from_fleet[source, unit]
    for unit in range(TOP_UNITS):
        top[unit] = evaluator.top_bias[unit]
    for source in range(MIDDLE_UNITS):
        value = middle[source]
        if value > 0:
            for unit in range(TOP_UNITS):
                top[unit] += value * evaluator.from_middle[source, unit]
    odds = zero
    for unit in range(TOP_UNITS):
        odds += max(zero, top[unit]) * evaluator.from_top[unit]
    return odds
