"""Resigning a seat, running out of time, and calling a match off."""

from collections.abc import Iterable
from datetime import timedelta

from games.engine.contract.events import (
    CancelDeclined,
    CancelReason,
    CancelRequested,
    CancelWithdrawn,
    FinishReason,
    MatchCancelled,
    MatchFinished,
    SeatResigned,
    TurnTimedOut,
)
from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.engine.contract.title import Outcome
from games.engine.match.draft import MatchDraft
from games.engine.match.ranking import final_places
from games.engine.refusals import Conflict, Forbidden

SILENCE_BEFORE_CANCEL = timedelta(days=14)
MISSES_THAT_RESIGN = 3


def resign(draft: MatchDraft, seat: int) -> None:
    """Hand a seat to a stand-in, and end the match if only one side has anyone left."""
    draft.require_active()
    draft.record(SeatResigned(seat=seat))
    state = draft.state
    stayed = tuple(n for n in range(len(state.seats)) if n not in state.resigned)
    if len({draft.title.rules.side_of(n) for n in stayed}) == 1:
        final = final_places(Outcome(stayed, (1,) * len(state.seats)), state.resigned)
        draft.record(MatchFinished(FinishReason.RESIGNED, final.winners, final.places))


def resign_seats(draft: MatchDraft, seats: Iterable[int]) -> None:
    """Resign some of a player's seats, and call the match off if all who stay have asked to."""
    # At a screen where one player holds every seat, the seat that is to move gives up first.
    for seat in sorted(seats, key=lambda seat: seat not in draft.waiting_on):
        if seat not in draft.state.resigned and not draft.state.is_over:
            resign(draft, seat)
    cancel_if_agreed(draft)


def time_out(draft: MatchDraft, seat: int) -> None:
    """Hand a seat's turn or answer to a stand-in. Too many missed turns in a row resign it."""
    is_own_turn = draft.title.rules.turn_holder(draft.state.position) == seat
    draft.record(TurnTimedOut(is_own_turn and not draft.state.is_turn_taken, seat=seat))
    if draft.state.misses[seat] >= MISSES_THAT_RESIGN:
        resign(draft, seat)


def cancel(
    draft: MatchDraft, player: int, *, silence: timedelta, is_staff: bool = False, advice: str = ""
) -> None:
    """Call the match off if this player may do so alone, or else record their wish to."""
    state = draft.state
    if state.is_over:
        raise Conflict("not_active", f"The match is already {state.status}.")
    if state.tournament:
        raise Conflict(
            "in_tournament", f"A tournament's match cannot be called off. {advice}".strip()
        )
    people, is_all_bots = _people(draft), all(seat.bot for seat in state.seats)
    if player == state.creator and (state.status == MatchStatus.OPEN or is_all_bots):
        draft.record(MatchCancelled(CancelReason.CREATOR))
    # Staff who are playing have no more say than any other player.
    elif is_staff and not state.seats_of(player):
        draft.record(MatchCancelled(CancelReason.STAFF))
    elif player not in people:
        raise Forbidden("not_seated", "Only the people playing a match can cancel it.")
    elif silence >= SILENCE_BEFORE_CANCEL and state.clock is None:
        draft.record(MatchCancelled(CancelReason.SILENT))
    elif state.status == MatchStatus.OPEN:
        raise Forbidden(
            "not_creator", "Only its creator can cancel a match before the start. Decline to leave."
        )
    else:
        if player not in state.cancel_requests:
            draft.record(CancelRequested(player))
        cancel_if_agreed(draft)


def withdraw_cancel(draft: MatchDraft, player: int) -> None:
    """Take back the player's request to call the match off, if they have made one."""
    _require_playing(draft, player)
    if player in draft.state.cancel_requests:
        draft.record(CancelWithdrawn(player))


def decline_cancel(draft: MatchDraft, player: int) -> None:
    """End every request to call the match off, since it needs this player's consent."""
    _require_playing(draft, player)
    if set(draft.state.cancel_requests) - {player}:
        draft.record(CancelDeclined(player))
    else:
        withdraw_cancel(draft, player)


def cancel_if_agreed(draft: MatchDraft) -> None:
    """Call a running match off if everyone who is still in it has asked."""
    people = _people(draft)
    if people and people <= set(draft.state.cancel_requests) and not draft.state.is_over:
        draft.record(MatchCancelled(CancelReason.AGREED))


def _require_playing(draft: MatchDraft, player: int) -> None:
    draft.require_active()
    if player not in _people(draft):
        raise Forbidden("not_seated", "Only the people playing a match have a say in ending it.")


def _people(draft: MatchDraft) -> set[int]:
    return {
        s.player
        for s in draft.state.seats
        if s.status == SeatStatus.SEATED and s.player is not None
    }
