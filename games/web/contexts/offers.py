"""What awaits an answer: a rematch, or a request to call the match off."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.engine.words.english import listed
from games.matches.play import rematching
from games.matches.reading.seat_names import creator_name, display_names
from games.matches.store.stored_match import StoredMatch
from games.web.contexts.leaving import LeavingContext, leaving_context
from games.web.contexts.viewing import Viewing


class Offer(NamedTuple):
    """Who has proposed something, and who has yet to answer, by name."""

    proposers: str
    awaited: str
    awaits_viewer: bool


class OffersContext(LeavingContext):
    """It is empty for a spectator. `rematch` stays set while that match is played."""

    cancel_offer: Offer | None
    rematch_offer: Offer | None
    rematch: StoredMatch | None


def offers_context(viewing: Viewing) -> OffersContext:
    """Describe the offers that are open, and the ways in which the viewer can leave."""
    player = viewing.request.user.pk
    rematch = _rematch_for(viewing.stored, player)
    return {
        **leaving_context(viewing),
        "cancel_offer": _cancel_offer(viewing.stored, player),
        "rematch_offer": _rematch_offer(rematch, player) if rematch else None,
        "rematch": rematch,
    }


def eventless_offers(stored: StoredMatch, player: int | None) -> str:
    """Return, as text to compare, what can change about the offers with no event."""
    rematch = _rematch_for(stored, player)
    return repr(rematch and (rematch.id, _rematch_offer(rematch, player)))


def _rematch_for(stored: StoredMatch, player: int | None) -> StoredMatch | None:
    return rematching.on_offer(stored) if stored.state.seats_of(player) else None


def _cancel_offer(stored: StoredMatch, player: int | None) -> Offer | None:
    state = stored.state
    playing = {
        number: seat.player
        for number, seat in enumerate(state.seats)
        if seat.player and seat.status == SeatStatus.SEATED
    }
    asking = [number for number, one in playing.items() if one in state.cancel_requests]
    if state.status != MatchStatus.ACTIVE or not asking or player not in playing.values():
        return None
    awaited = (number for number in playing if number not in asking)
    has_asked = player in state.cancel_requests
    return Offer(_names(stored, asking), _names(stored, awaited), not has_asked)


def _rematch_offer(rematch: StoredMatch, player: int | None) -> Offer | None:
    state = rematch.state
    if state.status != MatchStatus.OPEN or not rematch.includes(player):
        return None
    awaited = (n for n, seat in enumerate(state.seats) if seat.status == SeatStatus.INVITED)
    return Offer(creator_name(rematch), _names(rematch, awaited), rematch.is_invited(player))


def _names(stored: StoredMatch, seats: Iterable[int]) -> str:
    names = display_names(stored)
    return listed(dict.fromkeys(names[seat] for seat in seats))
