"""The next match that waits on the viewer, and the offer to tell them when this one does."""

from typing import TypedDict

from games.engine.contract.statuses import MatchStatus
from games.notices.waiting import waiting_matches
from games.web.contexts.viewing import Viewing


class NextMatchContext(TypedDict):
    # Whether the viewer has a seat or an invitation.
    takes_part: bool
    waits_on_you: bool
    next_match_id: str | None
    waits_for_people: bool


def next_match_context(viewing: Viewing) -> NextMatchContext:
    """Find another match that waits on the viewer. It makes no query while this one does."""
    stored, player, seat = viewing.stored, viewing.request.user.pk, viewing.seat
    state, awaited = stored.state, viewing.match.waiting_on
    is_invited = player is not None and stored.is_invited(player)
    takes_part = is_invited or bool(state.seats_of(player))
    waits_on_you = is_invited or (seat in awaited and not state.bot_at(seat))
    is_free = takes_part and not waits_on_you
    others = waiting_matches(player) if player and is_free else []
    is_slow = state.status == MatchStatus.OPEN or any(not state.bot_at(one) for one in awaited)
    return NextMatchContext(
        takes_part=takes_part,
        waits_on_you=waits_on_you,
        next_match_id=next((one for one in others if one != stored.id), None),
        waits_for_people=is_free and is_slow and seat not in state.resigned,
    )
