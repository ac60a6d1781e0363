"""The board and the attacks, on rows, for compiled self-play.

This follows the expert's `fast_model.py`. Rows always have room for three boats.
"""

from functools import cache

import numpy as np

from benchmarks.tuning.compiled_network import MOST_BOATS, compiled
from games.titles.white_whale.bots.expert import board_lookup
from games.titles.white_whale.bots.expert.fast_model import DIVE, SPRINT
from games.titles.white_whale.bots.expert.rows import (
    AT,
    BOATS,
    CARDS,
    CREW,
    HAND,
    HIT_POINTS,
    ROPES,
    WHALE_AT,
    WHALE_HOLDS,
    boat_column,
)
from games.titles.white_whale.bots.expert.whale_plans import escape_of
from games.titles.white_whale.rules.cards import ROPE_LENGTH, SMASH_REACH
from games.titles.white_whale.rules.position import WHALE, WHALE_STEPS

MOST_SPACES, NOWHERE = 217, -1
ROW_WIDTH = boat_column(MOST_BOATS + 1)
# Each is by the Whale's space and a boat's.
_TABLES = (
    *("gaps", "to_close_throw", "to_throw"),
    *("towed", "pushed", "escape_from_charge", "escape_from_smash"),
)
SEA = np.dtype(
    [
        ("radius", "i8"),
        ("spaces", "i8"),
        ("from_rim", "i8", MOST_SPACES),
        *((name, "i8", (MOST_SPACES, MOST_SPACES)) for name in _TABLES),
    ]
)


@cache
def sea_of(radius):
    """The expert's `BoardLookup` as a record, with where attacks leave a boat."""
    lookup, sea = board_lookup.lookup_of(radius), np.zeros(1, SEA)[0]
    count = len(lookup.names)
    sea["radius"], sea["spaces"], sea["from_rim"][:count] = radius, count, lookup.from_rim
    for name in ("gaps", "to_close_throw", "to_throw"):
        sea[name][:count, :count] = getattr(lookup, name)

    def escape(boat, whale, sprints):
        space = escape_of(lookup, boat, whale, sprints)
        return NOWHERE if space is None else space

    for whale in range(count):
        for boat in board_lookup.within(lookup, whale, ROPE_LENGTH + WHALE_STEPS):
            sea["towed"][whale, boat] = board_lookup.towed(lookup, boat, whale)
            if (gap := lookup.gap[whale][boat]) <= SMASH_REACH:
                sea["escape_from_smash"][whale, boat] = escape(boat, whale, SMASH_REACH + 1 - gap)
            if gap == 1:
                sea["escape_from_charge"][whale, boat] = escape(boat, whale, 1)
                sea["pushed"][whale, boat] = board_lookup.pushed(lookup, boat, whale)
    return sea


@compiled
def fleet_total(row, field):
    total = 0
    for seat in range(1, MOST_BOATS + 1):
        total += row[boat_column(seat) + field]
    return total


@compiled
def is_over(row):
    return row[HIT_POINTS] == 0 or fleet_total(row, CREW) == 0


@compiled
def whale_score(row):
    """The Whale's score if the match ends now."""
    return (1.0 + (row[HIT_POINTS] > 0) - (fleet_total(row, CREW) > 0)) / 2


@compiled
def held_column(seat):
    """The column that says how many cards a seat holds."""
    return WHALE_HOLDS if seat == WHALE else boat_column(seat) + CARDS


@compiled
def spend(row, seat, card, count):
    """Take cards out of the hand of the seat whose row this is."""
    row[HAND + card] -= count
    row[held_column(seat)] -= count


@compiled
def sprint(row, our_seat, seat, to, sprints):
    row[boat_column(seat) + AT] = to
    row[held_column(seat)] -= sprints
    if seat == our_seat:
        row[HAND + SPRINT] -= sprints


@compiled
def swim(sea, row, to):
    row[WHALE_AT] = to
    for seat in range(1, MOST_BOATS + 1):
        boat = boat_column(seat)
        if row[boat + ROPES]:
            row[boat + AT] = sea.towed[to, row[boat + AT]]


@compiled
def sprints_to_dodge(sea, row, seat, card, target):
    """How many Sprints a boat needs to escape an attack, or 0 if it is not asked to answer."""
    boat = boat_column(seat)
    if card == DIVE or not row[boat + CREW]:
        return 0
    if target:
        return int(seat == target)
    return max(0, SMASH_REACH + 1 - sea.gaps[row[WHALE_AT], row[boat + AT]])


@compiled
def land(sea, row, our_seat, card, target, space):
    """Resolve an attack. A smash has no target, and `space` is where a charge was aimed."""
    row[HIT_POINTS] -= fleet_total(row, ROPES) > 0
    if card == DIVE:
        row[boat_column(target) + ROPES] -= 1
        _hit(row, our_seat, target)
    elif target:
        pushed = sea.pushed[row[WHALE_AT], space]
        swim(sea, row, space)
        if row[boat_column(target) + AT] == space:
            row[boat_column(target) + AT] = pushed
            _hit(row, our_seat, target)
    else:
        for seat in range(1, MOST_BOATS + 1):
            if sprints_to_dodge(sea, row, seat, card, target):
                _hit(row, our_seat, seat)


@compiled
def _hit(row, our_seat, seat):
    boat = boat_column(seat)
    row[boat + CREW] -= 1
    if not row[boat + CREW]:
        row[boat + ROPES] = row[boat + CARDS] = 0
        if seat == our_seat:
            row[HAND:BOATS] = 0
