"""What a viewer may know of a match. Every page, answer, mail and bot goes through here."""

from typing import Any

import msgspec

from games.engine.contract.events import MATCH_EVENTS, Event, MovePlayed
from games.engine.contract.statuses import MatchStatus
from games.engine.contract.title import SEES_ALL, AnyTitle, Viewer
from games.engine.match.state import AnyState, waiting_on


def seat_of(title: AnyTitle, state: AnyState, player: int | None) -> int | None:
    """The player's seat; of several, the one that is waited on, or else the first still theirs."""
    seats = state.seats_of(player)
    if len(seats) > 1:
        waiting = waiting_on(title, state)
        seats.sort(key=lambda seat: (seat in state.resigned, seat not in waiting))
    return seats[0] if seats else None


def viewer_for(title: AnyTitle, state: AnyState, player: int | None) -> Viewer:
    """The viewer that a player is: a seat, a spectator, or `SEES_ALL` once it has finished."""
    return SEES_ALL if state.status == MatchStatus.FINISHED else seat_of(title, state, player)


def view_of(title: AnyTitle, state: AnyState, viewer: Viewer) -> Any:
    """The viewer's view of the position, or None before the start."""
    if state.position is None:
        return None
    return title.secrets.view(
        title.rules.halt(state.position) if state.is_over else state.position, viewer
    )


def bot_view(title: AnyTitle, state: AnyState, seat: int) -> dict[str, Any]:
    """All that a bot is told: its seat's view as JSON data, with the match's options."""
    view = msgspec.structs.asdict(view_of(title, state, seat)) | {"options": state.options}
    return msgspec.json.decode(msgspec.json.encode(view), type=dict[str, Any])


def redact(title: AnyTitle, event: Event, viewer: Viewer) -> Event:
    """An event as a viewer may see it."""
    if viewer == SEES_ALL:
        return event
    if isinstance(event, MovePlayed) and event.seat != viewer:
        return MovePlayed(event.shown_as or event.move, seat=event.seat)
    return event if type(event) in MATCH_EVENTS else title.secrets.redact(event, viewer)
