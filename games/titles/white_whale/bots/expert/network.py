"""The expert's evaluator: a small neural network for each side, tuned by self-play.

Every boat goes through the same first layer and the results are summed, so one network serves
two boats or three.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.titles.white_whale.bots.expert.board_lookup import Numbers
from games.titles.white_whale.bots.expert.features import Features, Floats, features_of
from games.titles.white_whale.bots.expert.planning_context import (
    Chances,
    Evaluator,
    PlanningContext,
)
from games.titles.white_whale.rules.position import WHALE

WEIGHTS = Path(__file__).with_name("weights.npz")
SIDES = ("whale", "boats")


class Network(NamedTuple):
    """One side's weights."""

    from_boat: Floats
    # One product gives the overall features' part in both layers. The names of these
    # fields are the keys in weights.npz.
    from_table: Floats
    bias: Floats
    from_fleet: Floats
    to_odds: Floats


class Layers(NamedTuple):
    """What each layer gave, which tuning needs too. `odds` is the Whale's, as a logarithm."""

    boats: Floats
    fleet: Floats
    top: Floats
    odds: Floats


def run(network: Network, seen: Features) -> Layers:
    """Evaluate positions, and return what each layer gave."""
    width, (inputs, boat_count, count) = len(network.from_boat), seen.boats.shape
    overall = network.from_table @ seen.overall + network.bias
    boats = (network.from_boat @ seen.boats.reshape(inputs, -1)).reshape(width, boat_count, count)
    boats += overall[:width, None]
    fleet = np.maximum(boats, 0, out=boats).sum(1)
    top = np.maximum(network.from_fleet @ fleet + overall[width:], 0)
    return Layers(boats, fleet, top, network.to_odds @ top + seen.guess)


def chances_from(odds: Floats) -> Chances:
    """Turn log odds into chances."""
    chances: Chances = (1 + np.tanh(odds.astype(np.float64) / 2)) / 2
    return chances


def side_of(seat: int) -> str:
    """The name of the side whose network a seat uses."""
    return SIDES[seat != WHALE]


def evaluator_with(networks: Mapping[str, Network]) -> Evaluator:
    """Make an evaluator from a network for each side."""

    def evaluator(context: PlanningContext, rows: Numbers) -> Chances:
        return chances_from(run(networks[side_of(context.seat)], features_of(context, rows)).odds)

    return evaluator


def load(path: Path) -> dict[str, Network]:
    """Read both sides' networks from a file."""
    with np.load(path) as stored:
        return {
            side: Network(*(stored[f"{side}.{n}"].astype(np.float32) for n in Network._fields))
            for side in SIDES
        }


@cache
def tuned_evaluator() -> Evaluator:
    """The evaluator with the weights that Spyhop ships."""
    return evaluator_with(load(WEIGHTS))
