"""The way out of a match whose program has not joined, or has stopped playing."""

from typing import NamedTuple

from django.utils import timezone

from accounts import programs
from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.engine.match.state import waiting_on
from games.matches.reading.seat_names import display_names
from games.matches.store.stored_match import StoredMatch


class AbsentProgram(NamedTuple):
    """What to tell a player, and the seat that they would have against bots."""

    news: str
    seat: int


def absent_program(stored: StoredMatch, player: int | None) -> AbsentProgram | None:
    """Describe a program for which a seated player is waiting, or has waited, in vain."""
    state = stored.state
    if not stored.programs or state.tournament or not (own := state.seats_of(player)):
        return None
    for number, seat in enumerate(state.seats):
        is_program = seat.player in stored.programs and seat.player != player
        if is_program and (news := _news_of(stored, number)):
            return AbsentProgram(f"{display_names(stored)[number]} {news}.", own[0])
    return None


def _news_of(stored: StoredMatch, seat: int) -> str | None:
    state, holder = stored.state, stored.state.seats[seat]
    if holder.status == SeatStatus.INVITED:
        return "has yet to join" if state.status == MatchStatus.OPEN else "did not join"
    # With a clock, a stand-in will move for it.
    is_needed = not state.clock and seat in waiting_on(stored.title, state)
    # A program that is told by a webhook never polls, so each is given time to move.
    is_late = stored.updated_at < timezone.now() - programs.POLLING_FOR
    if is_needed and is_late and not state.bot_at(seat):
        return None if programs.polling().filter(pk=holder.player or 0).exists() else "is offline"
    return None
