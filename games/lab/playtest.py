"""A playtest: casual bots play one set of options, a short stint at a time."""

from games.engine.match.simulation import SimulationTotals, simulate
from games.titles import TITLES

BOT = "casual"
# Enough to know a share of the wins to about 3 points.
MATCHES = 1000
# Long matches are played fewer times, so that no options cost much more than the usual ones.
MAX_MOVES = 100_000
_MOVES_IN_A_STINT = 4000
_SEED = 0


def is_complete(totals: SimulationTotals) -> bool:
    """Say whether a playtest has played all that it will."""
    return totals.matches >= MATCHES or totals.moves >= MAX_MOVES


def play_stint(game: str, options: object, totals: SimulationTotals) -> SimulationTotals:
    """Play the next few matches, and return the totals with them added."""
    bots, until = [BOT] * len(totals.wins), totals.moves + _MOVES_IN_A_STINT
    while totals.moves < until and not is_complete(totals):
        totals.add(simulate(TITLES[game], bots, 1, _SEED, options, first=totals.matches))
    return totals
