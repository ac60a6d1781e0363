"""The expert's evaluator: small neural networks, tuned by self-play.

Each side has one that gives the Whale's odds of winning. A third gives the odds that a hidden
Whale is on a space. Every boat goes through the same first layer and the results are summed, so
one network serves two boats or three.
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
    PlanningContext,
)
from games.titles.white_whale.rules.position import WHALE

WEIGHTS = Path(__file__).with_name("weights.npz")
NAMES = ("whale", "boats", "whereabouts")


class Network(NamedTuple):
    """One network's weights. The names of the fields are the keys in weights.npz."""

    from_boat: Floats
    # One product gives the overall features' part in both of the first two layers.
    from_overall: Floats
    bias: Floats
    from_fleet: Floats
    from_middle: Floats
    top_bias: Floats
    from_top: Floats
    from_guess: Floats


class Layers(NamedTuple):
    """What each layer gave, which tuning needs too. `odds` is a logarithm."""

    boats: Floats
    fleet: Floats
    middle: Floats
    top: Floats
    odds: Floats


def run(network: Network, seen: Features) -> Layers:
    """Evaluate positions, and return what each layer gave."""
    width, (inputs, boat_count, count) = len(network.from_boat), seen.boats.shape
    overall = network.from_overall @ seen.overall + network.bias
    boats = (network.from_boat @ seen.boats.reshape(inputs, -1)).reshape(width, boat_count, count)
    boats += overall[:width, None]
    fleet = np.maximum(boats, 0, out=boats).sum(1)
    middle = np.maximum(network.from_fleet @ fleet + overall[width:], 0)
    top = np.maximum(network.from_middle @ middle + network.top_bias, 0)
    odds = network.from_top @ top + network.from_guess * seen.guess
    return Layers(boats, fleet, middle, top, odds)


def chances_from(odds: Floats) -> Chances:
    """Turn log odds into chances."""
    chances: Chances = (1 + np.tanh(odds.astype(np.float64) / 2)) / 2
    return chances


def side_of(seat: int) -> str:
    """The name of the network that a seat judges positions with."""
    return NAMES[seat != WHALE]


def load(path: Path) -> dict[str, Network]:
    """Read the networks from a file."""
    with np.load(path) as stored:
        return {
            name: Network(*(stored[f"{name}.{n}"].astype(np.float32) for n in Network._fields))
            for name in NAMES
        }


@cache
def tuned() -> Mapping[str, Network]:
    """The networks that Spyhop ships."""
    return load(WEIGHTS)


def tuned_evaluator(context: PlanningContext, rows: Numbers) -> Chances:
    """The Whale's chance in each position, as the planning seat's network judges it."""
    return chances_from(run(tuned()[side_of(context.seat)], features_of(context, rows)).odds)
