"""Positions as rows of whole numbers, so that many can be evaluated at once."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import chain

import numpy as np

from games.titles.white_whale.bots.expert.board_lookup import Numbers
from games.titles.white_whale.bots.expert.fast_model import WHALER_CARDS, FastBoat, FastPosition
from games.titles.white_whale.rules.position import WHALE

# A row is these columns, then the hand, then each boat's `FastBoat`.
STAGE, HIT_POINTS, WHALE_AT, DRIFT, UNDER, WHALE_HOLDS, HAND = range(7)
BOATS = HAND + len(WHALER_CARDS)
AT, CREW, ROPES, CARDS = range(BOAT_WIDTH := len(FastBoat._fields))


class Stage(IntEnum):
    """The moments of a turn at which a position is evaluated."""

    PLAYED = 0  # the turn is over but for its discards
    KEPT = 1  # only the draw is left
    ANSWERED = 2  # an attack has landed, and the Whale's turn goes on


def boat_column(seat: int) -> int:
    """The first of a boat's columns."""
    return BOATS + BOAT_WIDTH * (seat - 1)


def rows_of(positions: Sequence[FastPosition], stage: Stage) -> Numbers:
    """Turn positions into rows, with the Whale as it will be after its turn."""

    def row(s: FastPosition) -> tuple[int, ...]:
        under = s.stays_under if s.seat == WHALE else s.submerged
        head = (stage, s.hit_points, s.whale, s.drift * under, under, s.whale_cards)
        return sum(s.boats, head + s.hand)

    numbers = np.fromiter(chain.from_iterable(map(row, positions)), np.int_)
    return numbers.reshape(len(positions), -1)
