"""The end of a tournament's round, as one of its matches knows it."""

from datetime import datetime

from games.engine.contract.statuses import MatchStatus
from games.engine.match.timekeeping import round_ends_first
from games.matches.store.stored_match import StoredMatch


def round_end_of(stored: StoredMatch) -> datetime | None:
    """When a tournament will hand a match to stand-ins, if that is still to come."""
    state, end = stored.state, stored.timing.round_ends
    is_played = state.status == MatchStatus.ACTIVE and not state.is_adjudicated
    return stored.moment.on_the_wall(end) if end is not None and is_played else None


def is_round_deadline(stored: StoredMatch, seat: int | None) -> bool:
    """Say whether a seat's deadline is the end of the round, and not of its own time."""
    return seat is not None and round_ends_first(stored.state.clock, stored.timing, seat)
