"""Where a hidden Whale has probably gone, judged from what the boats can see."""

from dataclasses import replace

import numpy as np

from games.titles.white_whale.bots.expert import network
from games.titles.white_whale.bots.expert.board_lookup import Numbers, within
from games.titles.white_whale.bots.expert.fast_model import fast_position_of
from games.titles.white_whale.bots.expert.features import Floats, features_of
from games.titles.white_whale.bots.expert.planning_context import PlanningContext
from games.titles.white_whale.bots.expert.rows import WHALE_AT, Stage, rows_of
from games.titles.white_whale.rules.position import WHALE
from games.titles.white_whale.rules.view import WhiteWhaleView

GUESSES = 8


def with_guesses(context: PlanningContext, seen: WhiteWhaleView) -> PlanningContext:
    """Add guesses at the Whale's space, if it is hidden from the seat that is planning."""
    if context.seat == WHALE or not seen.whale.drift:
        return context
    spaces, odds = odds_by_space(context, seen)
    return replace(context, guesses=tuple(spread_over(spaces, odds).tolist()))


def odds_by_space(context: PlanningContext, seen: WhiteWhaleView) -> tuple[Numbers, Floats]:
    """Each space that the Whale could have reached, and the log odds that it is there."""
    now = fast_position_of(context.sea, seen, context.seat)
    spaces = np.array(within(context.sea, now.whale, now.drift))
    rows = rows_of([now], Stage.PLAYED).repeat(len(spaces), 0)
    rows[:, WHALE_AT] = spaces
    return spaces, network.run(network.tuned()["whereabouts"], features_of(context, rows)).odds


def spread_over(spaces: Numbers, odds: Floats) -> Numbers:
    """Pick spaces by systematic sampling, so that each is named about as often as it is likely."""
    so_far = np.cumsum(np.exp(odds - odds.max()))
    picks: Numbers = np.searchsorted(so_far, (np.arange(GUESSES) + 0.5) / GUESSES * so_far[-1])
    return spaces[picks]
