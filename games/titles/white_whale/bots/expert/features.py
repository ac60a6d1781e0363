"""Turning facts into the networks' inputs. After any change here, they must be tuned again."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.titles.white_whale.bots.expert import facts
from games.titles.white_whale.bots.expert.board_lookup import Numbers
from games.titles.white_whale.bots.expert.planning_context import PlanningContext
from games.titles.white_whale.bots.expert.rows import BOAT_WIDTH, BOATS, HAND

Floats = NDArray[np.float32]


class Features(NamedTuple):
    """The inputs for the whole position, for each boat, and a first guess at the odds.

    The last axis of each array runs over the positions.
    """

    overall: Floats
    boats: Floats
    guess: Floats


class Thresholds:
    """Turns each whole number into yes-or-no answers: is it at least this, and this?"""

    def __init__(self, by_fact: Sequence[Sequence[int]]) -> None:
        self.by_fact = by_fact
        self._fact = np.array([number for number, steps in enumerate(by_fact) for _ in steps])
        self._threshold = np.array([[step] for steps in by_fact for step in steps], np.int16)

    def answers(self, numbers: NDArray[np.int16]) -> NDArray[np.bool_]:
        """Answer for some numbers, whose first axis runs over the facts."""
        answers: NDArray[np.bool_] = (
            numbers.reshape(len(numbers), -1)[self._fact] >= self._threshold
        )
        return answers.reshape(-1, *numbers.shape[1:])


_OVERALL: dict[str, Sequence[int]] = {
    "stage": (1, 2),
    "hit_points": (*range(2, 13), 14, 16, 18, 20, 24, 30),
    "crew": range(2, 10),
    "crewed": (2, 3),
    "under": (1,),
    "drift": (1, 3, 5, 7),
    "strayed": (1, 2, 3, 4, 5),
    "steps": (1, 2, 3),
    "from_rim": (1, 2, 3, 4),
    "whale_holds": (1, 2, 3, 4),
}
_COPIES_IN_HAND = (1, 2, 3)
_BOAT: dict[str, Sequence[int]] = {
    "crew": (1, 2, 3),
    "ropes": (1, 2),
    "cards": (1, 2, 3),
    "gap": (1, 2, 3, 4, 5, 6, 7, 8),
    "gap_after_swim": (-1, 0, 1, 2, 3, 4),
    "gap_to_last_seen": (2, 3, 4, 5, 7),
    "from_rim": (1, 2, 3),
    "nearest_mate": (1, 2, 3, 4, 5, 7),
    "farthest_mate": (2, 3, 4, 5, 7),
    "short_of_close_throw": (-2, -1, 0, 1, 2, 3),
    "short_of_throw": (-1, 0, 1, 2),
    "short_of_giving_aid": (-1, 0, 1, 2, 9),
    "short_of_getting_aid": (-1, 0, 1, 2),
    "short_of_double_smash": (-1, 0, 1, 2),
    "seats_after_ours": (-1, 0, 1, 2, 3),
}
OVERALL = Thresholds(
    [*(_OVERALL[name] for name in facts.OverallFacts._fields), *[_COPIES_IN_HAND] * (BOATS - HAND)]
)
BOAT = Thresholds([_BOAT[name] for name in facts.BoatFacts._fields])


def features_of(context: PlanningContext, rows: Numbers) -> Features:
    """Work out the inputs for positions that are given as rows."""
    sea, last_seen, columns = context.sea, context.last_seen, np.ascontiguousarray(rows.T)
    boats = (len(columns) - BOATS) // BOAT_WIDTH
    overall = facts.overall_facts(sea, columns, boats, last_seen)
    by_boat = [
        facts.boat_facts(sea, columns, overall, boats, last_seen, seat, context.seat)
        for seat in range(1, boats + 1)
    ]
    return features_from(
        np.array([*overall, *columns[HAND:BOATS]], np.int16),
        np.array(by_boat, np.int16).swapaxes(0, 1),
        context.fixed_facts[:, None].repeat(len(rows), 1),
        facts.first_guess(overall),
    )


def features_from(
    overall: NDArray[np.int16], boats: NDArray[np.int16], fixed: facts.Shares, guess: facts.Shares
) -> Features:
    """Turn facts into inputs."""
    return Features(
        np.concatenate([OVERALL.answers(overall), fixed], dtype=np.float32),
        BOAT.answers(boats).astype(np.float32),
        guess.astype(np.float32),
    )
