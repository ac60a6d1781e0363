"""The network's inputs. After any change here, the network must be tuned again."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.titles.white_whale.bots.expert.board_lookup import FAR, Numbers
from games.titles.white_whale.bots.expert.planning_context import BOATS, HAND, PlanningContext
from games.titles.white_whale.rules.position import WHALE, WHALE_HAND, WHALE_STEPS

Floats = NDArray[np.float32]


class Features(NamedTuple):
    """The inputs for the whole position, for each boat, and a first guess at the odds.

    The last axis of each array runs over the positions.
    """

    overall: Floats
    boats: Floats
    guess: Floats


class _Thresholds:
    """Turns each whole number into yes-or-no answers: is it at least this, and this?"""

    def __init__(self, thresholds: Mapping[str, Sequence[int]]) -> None:
        self._names = list(thresholds)
        self._fact = np.array([n for n, steps in enumerate(thresholds.values()) for _ in steps])
        self._threshold = np.array(
            [[step] for steps in thresholds.values() for step in steps], np.int8
        )

    def answers(self, shape: tuple[int, ...], **facts: Numbers | int) -> NDArray[np.bool_]:
        stacked = np.empty((len(facts), *shape), np.int8)
        for number, name in enumerate(self._names):
            stacked[number] = facts[name]
        answers: NDArray[np.bool_] = stacked.reshape(len(facts), -1)[self._fact] >= self._threshold
        return answers.reshape(-1, *shape)


_OVERALL = _Thresholds(
    {
        "stage": (1, 2),
        "hit_points": (2, 3, 4, 5, 6, 7, 8, 9, 11, 13, 16, 20),
        "crew": (2, 3, 4, 5, 6, 7, 8),
        "crewed": (2, 3),
        "boats": (3,),
        "under": (1,),
        "drift": (1, 3),
        "steps": (1, 2, 3),
        "from_rim": (1, 2, 3),
        "whale_holds": (1, 2, 3, 4),
        "one_smash_hits": (1, 2, 3),
        "rounds_left": (1, 2, 3, 5),
    }
)
_BOAT = _Thresholds(
    {
        "crew": (1, 2, 3),
        "ropes": (1, 2),
        "gap": (1, 2, 3, 4, 5, 6, 7, 8),
        "gap_after_swim": (0, 1, 2, 3, 4),
        "short_of_close_throw": (-2, -1, 0, 1, 2, 3),
        "short_of_throw": (0, 1, 2),
        "from_rim": (1, 2),
        "spare_cards": (0, 1),
        "nearest_mate": (1, 2, 3, 4, 5, 7),
        "short_of_aid": (0, 1, 2),
        "seats_after_ours": (0, 1, 2),
    }
)
_COPIES = np.array([1, 2, 3])[:, None, None]


def features_of(context: PlanningContext, rows: Numbers) -> Features:
    """Work out the inputs for positions that are given as rows."""
    sea, count, columns = context.sea, len(rows), np.ascontiguousarray(rows.T)
    stage, hit_points, whale, drift, under, whale_holds = columns[:HAND]
    hand = columns[HAND:BOATS]
    at, crew, ropes, cards = (columns[BOATS + field :: 4] for field in range(4))
    crewed, all_crew = crew > 0, crew.sum(0)
    steps = np.maximum(0, WHALE_STEPS - ropes.sum(0) - under)

    # An empty boat is no target and no threat, and no boat is its own mate.
    out_of_play = FAR * ~crewed
    gap = sea.gaps[whale, at] + out_of_play
    to_mates = sea.gaps[at[:, None], at] + out_of_play
    to_mates[range(len(at)), range(len(at))] = FAR
    boats = _BOAT.answers(
        at.shape,
        crew=crew,
        ropes=ropes,
        gap=gap,
        gap_after_swim=gap - steps,
        short_of_close_throw=sea.to_close_throw[whale, at] - crew + out_of_play,
        short_of_throw=sea.to_throw[whale, at] - crew + out_of_play,
        from_rim=sea.from_rim[at],
        spare_cards=cards - crew,
        nearest_mate=to_mates.min(1),
        short_of_aid=(to_mates - 1 - crew).min(1),
        seats_after_ours=np.arange(1, len(at) + 1)[:, None] - context.seat,
    )

    smashed = (sea.in_smash[at] * crewed[:, :, None]).sum(0, dtype=np.int8)
    thresholds = _OVERALL.answers(
        (count,),
        stage=stage,
        hit_points=hit_points,
        crew=all_crew,
        crewed=crewed.sum(0),
        boats=len(at),
        under=under,
        drift=np.minimum(drift, FAR),
        steps=steps,
        from_rim=sea.from_rim[whale],
        whale_holds=whale_holds,
        one_smash_hits=(smashed * sea.in_reach[steps, whale]).max(1),
        rounds_left=min(context.rounds_left, FAR),
    )
    decks = context.whale_deck, context.whaler_deck
    full_hand = WHALE_HAND if context.seat == WHALE else crew[context.seat - 1]
    draws = np.maximum(0, full_hand - hand.sum(0))
    to_come = np.array(decks[context.seat != WHALE].mix)[:, None] * draws
    # Shares are scaled so that their usual swings are about as large as the other inputs.
    fixed = [4 * share - 1 for deck in decks for share in deck.mix]
    fixed += [decks[0].to_draw, decks[1].to_draw, sea.radius / 5 - 1]
    strength = np.log((hit_points + 1) / (2 * all_crew + 1))
    overall = np.concatenate(
        [
            thresholds,
            (hand >= _COPIES).reshape(-1, count),
            to_come,
            np.array(fixed)[:, None].repeat(count, 1),
            strength[None],
        ],
        dtype=np.float32,
    )
    return Features(overall, boats.astype(np.float32), 2 * strength.astype(np.float32))
