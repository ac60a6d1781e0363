"""What the networks are told of a position. After any change here, they must be tuned again.

The expert passes these functions many rows at once, as `columns`. Tuning compiles the same
functions and passes one row, so they use only arithmetic and look-ups.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.titles.white_whale.bots.expert.board_lookup import FAR, BoardLookup, Numbers
from games.titles.white_whale.bots.expert.rows import (
    AT,
    CARDS,
    CREW,
    DRIFT,
    HIT_POINTS,
    ROPES,
    STAGE,
    UNDER,
    WHALE_AT,
    WHALE_HOLDS,
    boat_column,
)
from games.titles.white_whale.rules.cards import SMASH_REACH
from games.titles.white_whale.rules.position import FULL_CREW, WHALE_HAND, WHALE_STEPS

Shares = NDArray[np.float64]


class OverallFacts(NamedTuple):
    """Facts of the whole position. `strayed` is how far the Whale is from where it was seen."""

    stage: Numbers
    hit_points: Numbers
    crew: Numbers
    crewed: Numbers
    under: Numbers
    drift: Numbers
    strayed: Numbers
    steps: Numbers
    from_rim: Numbers
    whale_holds: Numbers


class BoatFacts(NamedTuple):
    """Facts of one boat. `short_of` something is the steps that one turn would lack for it."""

    crew: Numbers
    ropes: Numbers
    cards: Numbers
    gap: Numbers
    gap_after_swim: Numbers
    gap_to_last_seen: Numbers
    from_rim: Numbers
    nearest_mate: Numbers
    farthest_mate: Numbers
    short_of_close_throw: Numbers
    short_of_throw: Numbers
    short_of_giving_aid: Numbers
    short_of_getting_aid: Numbers
    short_of_double_smash: Numbers
    seats_after_ours: Numbers


def overall_facts(sea: BoardLookup, columns: Numbers, boats: int, last_seen: int) -> OverallFacts:
    """Work out the facts of the whole position."""
    crew = crewed = ropes = columns[STAGE] * 0
    for seat in range(1, boats + 1):
        boat = boat_column(seat)
        crew = crew + columns[boat + CREW]
        crewed = crewed + (columns[boat + CREW] > 0)
        ropes = ropes + columns[boat + ROPES]
    whale, under = columns[WHALE_AT], columns[UNDER]
    drift = columns[DRIFT] * under
    return OverallFacts(
        stage=columns[STAGE],
        hit_points=columns[HIT_POINTS],
        crew=crew,
        crewed=crewed,
        under=under,
        drift=drift,
        strayed=sea.gaps[last_seen, whale] * (drift > 0),
        steps=np.maximum(0, WHALE_STEPS - ropes - under),
        from_rim=sea.from_rim[whale],
        whale_holds=columns[WHALE_HOLDS],
    )


def boat_facts(
    sea: BoardLookup,
    columns: Numbers,
    overall: OverallFacts,
    boats: int,
    last_seen: int,
    seat: int,
    our_seat: int,
) -> BoatFacts:
    """Work out the facts of the boat in a seat."""
    boat, whale = boat_column(seat), columns[WHALE_AT]
    at, crew = columns[boat + AT], columns[boat + CREW]
    # An empty boat is no target and no threat.
    if_empty = FAR * (crew == 0)
    gap = sea.gaps[whale, at] + if_empty
    zero = farthest = crew * 0
    nearest = giving = getting = double_smash = zero + FAR
    for later in range(1, boats):
        mate = boat_column((seat + later - 1) % boats + 1)
        mate_at, mate_crew = columns[mate + AT], columns[mate + CREW]
        apart = sea.gaps[at, mate_at]
        crewed_apart = apart + FAR * (mate_crew == 0)
        nearest = np.minimum(nearest, crewed_apart)
        farthest = np.maximum(farthest, apart * (mate_crew > 0))
        giving = np.minimum(giving, apart - 1 - crew + FAR * (mate_crew == FULL_CREW))
        getting = np.minimum(getting, crewed_apart - 1 - mate_crew)
        to_both = np.maximum(gap, sea.gaps[whale, mate_at]) - SMASH_REACH - overall.steps
        double_smash = np.minimum(double_smash, to_both + FAR * (crewed_apart > 2 * SMASH_REACH))
    return BoatFacts(
        crew=crew,
        ropes=columns[boat + ROPES],
        cards=columns[boat + CARDS],
        gap=gap,
        gap_after_swim=gap - overall.steps,
        gap_to_last_seen=sea.gaps[last_seen, at] * (overall.drift > 0),
        from_rim=sea.from_rim[at],
        nearest_mate=nearest,
        farthest_mate=farthest,
        short_of_close_throw=sea.to_close_throw[whale, at] - crew + if_empty,
        short_of_throw=sea.to_throw[whale, at] - crew + if_empty,
        short_of_giving_aid=giving + if_empty,
        short_of_getting_aid=getting + FAR * (crew == FULL_CREW),
        short_of_double_smash=double_smash,
        seats_after_ours=zero + seat - our_seat,
    )


def first_guess(overall: OverallFacts) -> Shares:
    """The Whale's log odds, by hit points and crew alone. The networks correct this."""
    guess: Shares = 2 * np.log((overall.hit_points + 1) / (2 * overall.crew + 1))
    return guess


def deck_facts(deck: Numbers, discards: Numbers, unseen: Numbers, to_draw: int) -> Shares:
    """Each card's share of its deck and of the next draws, and how many others may be saving."""
    # When the draw pile is nearly spent, the discards are about to come round again.
    soon = unseen + discards * max(0, WHALE_HAND - to_draw) / max(1, discards.sum())
    dealt = 1 - to_draw / deck.sum()
    # These are scaled so that their usual swings are about as large as the other inputs.
    return np.concatenate(
        (
            4 * deck / deck.sum() - 1,
            4 * soon / max(1, soon.sum()) - 1,
            np.minimum(unseen * dealt, WHALE_HAND) / 2,
            np.array([dealt]),
        )
    )


def match_facts(radius: int, boats: int, rounds_left: int) -> Shares:
    """The size of the board and of the fleet, and how near the round limit is."""
    near_the_limit = 1.0 * (rounds_left < np.array([1, 2, 3, 5, 10]))
    return np.concatenate((np.array([radius / 2 - 2.5, boats - 2.0]), near_the_limit))
