"""What awaits the viewer's answer: a rematch, or a request to call the match off."""

from typing import TypedDict

from games.engine.words.english import listed
from games.matches.play import rematching
from games.matches.reading.history import display_names
from games.matches.store.stored_match import StoredMatch
from games.web.contexts.viewing import Viewing


class OffersContext(TypedDict):
    asking_to_cancel: str
    rematch: StoredMatch | None


def offers_context(viewing: Viewing) -> OffersContext:
    """Describe the offers that are open."""
    names, asking = display_names(viewing.stored), viewing.match.cancel_requests
    return OffersContext(
        asking_to_cancel=listed(dict.fromkeys(names[seat] for seat in asking)),
        rematch=rematching.on_offer(viewing.stored) if viewing.seat is not None else None,
    )


def eventless_offers(stored: StoredMatch, player: int | None) -> str:
    """Return, as text to compare, what can change about the offers with no event."""
    return stored.rematch_id
