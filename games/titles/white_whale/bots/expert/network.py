"""The expert's judgement: a small neural network for each side, tuned by self-play.

Every boat goes through the same first layer and the results are summed, so one network serves
two boats or three.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from games.titles.white_whale.bots.expert.board_lookup import Numbers
from games.titles.white_whale.bots.expert.features import Features, Floats, describe
from games.titles.white_whale.bots.expert.planning_context import Chances, Judge, PlanningContext
from games.titles.white_whale.rules.position import WHALE

WEIGHTS = Path(__file__).with_name("weights.npz")
SIDES = ("whale", "boats")


class Network(NamedTuple):
    from_boat: Floats
    # One product gives the table's part in both layers.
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
    width, (inputs, boat_count, count) = len(network.from_boat), seen.boats.shape
    table = network.from_table @ seen.table + network.bias
    boats = (network.from_boat @ seen.boats.reshape(inputs, -1)).reshape(width, boat_count, count)
    boats += table[:width, None]
    fleet = np.maximum(boats, 0, out=boats).sum(1)
    top = np.maximum(network.from_fleet @ fleet + table[width:], 0)
    return Layers(boats, fleet, top, network.to_odds @ top + seen.guess)


def chances_from(odds: Floats) -> Chances:
    chances: Chances = (1 + np.tanh(odds.astype(np.float64) / 2)) / 2
    return chances


def side_of(seat: int) -> str:
    return SIDES[seat != WHALE]


def judge_with(networks: Mapping[str, Network]) -> Judge:
    def judge(outlook: PlanningContext, rows: Numbers) -> Chances:
        return chances_from(run(networks[side_of(outlook.seat)], describe(outlook, rows)).odds)

    return judge


def load(path: Path) -> dict[str, Network]:
    with np.load(path) as stored:
        return {
            side: Network(*(stored[f"{side}.{n}"].astype(np.float32) for n in Network._fields))
            for side in SIDES
        }


@cache
def tuned_judge() -> Judge:
    return judge_with(load(WEIGHTS))
