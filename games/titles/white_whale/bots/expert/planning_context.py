"""What stays the same while a seat plans: the board, the unseen cards and the evaluator."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.titles.white_whale.bots.expert import facts
from games.titles.white_whale.bots.expert.board_lookup import BoardLookup, Numbers, lookup_of
from games.titles.white_whale.bots.expert.fast_model import WHALE_CARDS, WHALER_CARDS, FastPosition
from games.titles.white_whale.bots.expert.rows import (
    BOAT_WIDTH,
    BOATS,
    CREW,
    DRIFT,
    HIT_POINTS,
    WHALE_AT,
)
from games.titles.white_whale.rules.options import WhiteWhaleOptions
from games.titles.white_whale.rules.position import WHALE, Cards
from games.titles.white_whale.rules.view import DeckView, WhiteWhaleView

Chances = NDArray[np.float64]
# Given positions as rows, the Whale's chance in each. A draw counts half.
Evaluator = Callable[["PlanningContext", Numbers], Chances]


class TurnPlan(NamedTuple):
    """Some moves, and the chance that they leave the seat's side.

    With an `after`, only discards are left. Other plans end the turn or wait to learn something.
    """

    moves: tuple[str, ...]
    chance: float
    after: FastPosition | None = None


@dataclass(frozen=True)
class PlanningContext:
    """The board, the seat that is planning, what it has not seen, and its evaluator."""

    sea: BoardLookup
    seat: int
    last_seen: int
    unseen_whaler_cards: list[int]
    fixed_facts: facts.Shares
    evaluator: Evaluator
    # While the Whale is hidden from this seat: equally likely guesses at its space.
    guesses: tuple[int, ...] = ()

    def chances(self, rows: Numbers) -> Chances:
        """The chance of the seat's own side in each position."""
        whale_lives, boats_live = (
            rows[:, HIT_POINTS] > 0,
            rows[:, BOATS + CREW :: BOAT_WIDTH].any(1),
        )
        decided = (1.0 + whale_lives - boats_live) / 2
        chances = np.where(whale_lives & boats_live, self._judged(rows), decided)
        return chances if self.seat == WHALE else 1 - chances

    def _judged(self, rows: Numbers) -> Chances:
        if not (self.guesses and rows[0, DRIFT]):
            return self.evaluator(self, rows)
        spaces, times = np.unique(self.guesses, return_counts=True)
        guessed = np.tile(rows, (len(spaces), 1))
        guessed[:, WHALE_AT] = spaces.repeat(len(rows))
        mean: Chances = times @ self.evaluator(self, guessed).reshape(len(spaces), -1) / times.sum()
        return mean


def context_of(
    seen: WhiteWhaleView, options: WhiteWhaleOptions, seat: int, evaluator: Evaluator
) -> PlanningContext:
    """Make the context for a seat's view, with no guesses at a hidden Whale's space."""
    sea, decks = lookup_of(options.radius), seen.decks
    own = () if seat == WHALE else seen.boats[seat - 1].hand
    whale = _count(WHALE_CARDS, options.whale_deck, decks.whale, seen.whale.hand or ())
    whaler = _count(WHALER_CARDS, options.whaler_deck, decks.whaler, own or ())
    fixed = [
        facts.deck_facts(*whale),
        facts.deck_facts(*whaler),
        facts.match_facts(options.radius, len(seen.boats), options.round_limit - seen.round),
    ]
    last_seen = sea.number.get(seen.whale.last_seen or "", 0)
    return PlanningContext(
        sea, seat, last_seen, whaler.unseen.tolist(), np.concatenate(fixed), evaluator
    )


class _CardCount(NamedTuple):
    """How many of each card a deck has, have been discarded, and lie where the seat cannot see."""

    deck: Numbers
    discards: Numbers
    unseen: Numbers
    to_draw: int


def _count(names: Cards, deck: Mapping[str, int], piles: DeckView, hand: Cards) -> _CardCount:
    copies, discards, held = np.array(
        [(deck.get(card, 0), piles.discard.count(card), hand.count(card)) for card in names]
    ).T
    return _CardCount(copies, discards, copies - discards - held, piles.draw)
