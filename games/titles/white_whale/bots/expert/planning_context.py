"""What stays the same while a seat plans: the board, the unseen cards and the evaluator."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.titles.white_whale.bots.expert.board_lookup import BoardLookup, Numbers, lookup_of
from games.titles.white_whale.bots.expert.fast_model import WHALE_CARDS, WHALER_CARDS, FastPosition
from games.titles.white_whale.rules.options import WhiteWhaleOptions
from games.titles.white_whale.rules.position import WHALE, WHALE_HAND, Cards
from games.titles.white_whale.rules.view import DeckView, WhiteWhaleView

Chances = NDArray[np.float64]
# Given positions as rows, the Whale's chance in each. A draw counts half.
Evaluator = Callable[["PlanningContext", Numbers], Chances]

# A row is these columns, then the hand, then each boat's `FastBoat`.
STAGE, HIT_POINTS, WHALE_AT, DRIFT, UNDER, WHALE_HOLDS, HAND = range(7)
BOATS = HAND + len(WHALER_CARDS)


class Stage(IntEnum):
    """The moments of a turn at which a position is evaluated."""

    PLAYED = 0  # the turn is over but for its discards
    KEPT = 1  # only the draw is left
    ANSWERED = 2  # an attack has landed, and the Whale's turn goes on


class TurnPlan(NamedTuple):
    """Some moves, and the chance that they leave the seat's side.

    With an `after`, only discards are left. Other plans end the turn or wait to learn something.
    """

    moves: tuple[str, ...]
    chance: float
    after: FastPosition | None = None


class Unseen(NamedTuple):
    """A deck's cards that are in the draw pile or in another seat's hand."""

    counts: list[int]
    # Each card's share of those soon to come into play, and of the deck, the share left to draw.
    mix: list[float]
    to_draw: float


@dataclass(frozen=True)
class PlanningContext:
    """The board, the seat that is planning, the cards it has not seen, and its evaluator."""

    sea: BoardLookup
    seat: int
    rounds_left: int
    whale_deck: Unseen
    whaler_deck: Unseen
    evaluator: Evaluator

    def chances(self, rows: Numbers) -> Chances:
        """The chance of the seat's own side in each position."""
        whale_lives, boats_live = rows[:, HIT_POINTS] > 0, rows[:, BOATS + 1 :: 4].any(1)
        decided = (1.0 + whale_lives - boats_live) / 2
        chances = np.where(whale_lives & boats_live, self.evaluator(self, rows), decided)
        return chances if self.seat == WHALE else 1 - chances


def context_of(
    seen: WhiteWhaleView, options: WhiteWhaleOptions, seat: int, evaluator: Evaluator
) -> PlanningContext:
    """Make the context for a seat's view."""
    whalers_hand = () if seat == WHALE else seen.boats[seat - 1].hand
    return PlanningContext(
        lookup_of(options.radius),
        seat,
        options.round_limit - seen.round,
        _unseen(WHALE_CARDS, options.whale_deck, seen.decks.whale, seen.whale.hand or ()),
        _unseen(WHALER_CARDS, options.whaler_deck, seen.decks.whaler, whalers_hand or ()),
        evaluator,
    )


def rows_of(positions: Sequence[FastPosition], stage: Stage) -> Numbers:
    """Turn positions into an evaluator's rows, with the Whale as it will be after its turn."""

    def row(s: FastPosition) -> tuple[int, ...]:
        under = s.stays_under if s.seat == WHALE else s.submerged
        head = (stage, s.hit_points, s.whale, s.drift * under, under, s.whale_cards)
        return sum(s.boats, head + s.hand)

    numbers = np.fromiter(chain.from_iterable(map(row, positions)), np.int_)
    return numbers.reshape(len(positions), -1)


def _unseen(names: Cards, deck: Mapping[str, int], piles: DeckView, hand: Cards) -> Unseen:
    discards = [piles.discard.count(card) for card in names]
    counts = [deck.get(c, 0) - n - hand.count(c) for c, n in zip(names, discards, strict=True)]
    # When the draw pile is nearly spent, the discards are about to come round again.
    returning = max(0, WHALE_HAND - piles.draw) / max(1, len(piles.discard))
    soon = [count + returning * n for count, n in zip(counts, discards, strict=True)]
    total = sum(soon) or 1
    return Unseen(counts, [share / total for share in soon], piles.draw / sum(deck.values()))
