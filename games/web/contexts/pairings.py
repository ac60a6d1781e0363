"""The form that pairs a table in Tabletop Simulator, and the viewer's pairings."""

from typing import TypedDict

from games.matches.store.stored_match import StoredMatch
from games.pairings.models import Pairing
from games.pairings.selectors import own_pairings


class PairingsContext(TypedDict):
    can_pair: bool
    pairings: list[Pairing]


def pairings_context(stored: StoredMatch, player: int | None) -> PairingsContext:
    if player is None or stored.state.is_over or not stored.state.seats_of(player):
        return PairingsContext(can_pair=False, pairings=[])
    return PairingsContext(can_pair=True, pairings=list(own_pairings(stored.id, player)))
