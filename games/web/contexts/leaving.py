"""The menu's buttons for resigning and for calling a match off, each with its question."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from games.engine.contract.statuses import MatchStatus
from games.engine.match import leaving
from games.engine.refusals import Refusal
from games.engine.words.english import listed
from games.matches.play import seating
from games.matches.reading.seat_names import display_names
from games.matches.store.stored_match import StoredMatch
from games.web.contexts.viewing import Viewing
from games.web.request_input import current_player


class Resignation(NamedTuple):
    """A button. `seat` is None if it resigns every seat that the viewer holds."""

    label: str
    question: str
    seat: int | None


class LeavingContext(TypedDict):
    """It is empty unless the viewer is playing."""

    resignations: list[Resignation]
    # What to ask before calling the match off, or else why the viewer cannot.
    cancel_question: str
    cancel_refusal: str


def leaving_context(viewing: Viewing) -> LeavingContext:
    """Try each way of leaving on a draft, so that its question says what would really happen."""
    stored, state = viewing.stored, viewing.stored.state
    context = LeavingContext(resignations=[], cancel_question="", cancel_refusal="")
    held = state.seats_of(viewing.request.user.pk)
    if state.status != MatchStatus.ACTIVE or set(held) <= set(state.resigned):
        return context
    context["resignations"] = _resignations(stored, held)
    try:
        seating.try_cancel(stored, draft := stored.draft(), current_player(viewing.request))
    except Refusal as refusal:
        return {**context, "cancel_refusal": refusal.detail}
    question = (
        "Call this match off? It ends now, with no result."
        if draft.state.is_over
        else "Ask to call this match off? It ends, with no result, if everyone playing agrees."
    )
    return {**context, "cancel_question": question}


def _resignations(stored: StoredMatch, held: list[int]) -> list[Resignation]:
    state = stored.state
    if len(held) == 1:
        return [Resignation("Resign", f"Resign this match? {_outcome(stored, held)}", None)]
    staying = [seat for seat in held if seat not in state.resigned]
    buttons = []
    for seat in staying:
        label = f"Resign for {_names(stored, [seat])}"
        buttons.append(Resignation(label, f"{label}? {_outcome(stored, [seat])}", seat))
    # If nobody else is left, one of those who resigned would win.
    if 1 < len(staying) < len(state.seats) - len(state.resigned):
        question = f"Resign for {_names(stored, staying)}? {_outcome(stored, staying)}"
        buttons.append(Resignation("Resign for everyone here", question, None))
    return buttons


def _outcome(stored: StoredMatch, seats: Sequence[int]) -> str:
    leaving.resign_seats(draft := stored.draft(), seats)
    if result := draft.state.result:
        return f"{_names(stored, result.winners)} will win."
    if draft.state.is_over:
        return "The match will be called off, as the others have asked."
    taken = "the seat" if len(seats) == 1 else "each seat"
    return f"A stand-in will take {taken}, and the others will play on. This cannot be undone."


def _names(stored: StoredMatch, seats: Sequence[int]) -> str:
    names = display_names(stored)
    return listed(stored.title.words.describe_seat(seat, names) for seat in seats)
