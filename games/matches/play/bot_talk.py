"""Bots in a team's talk: which of them listen, what they were asked, and the lines they add."""

from django.db import transaction
from django.db.models import QuerySet

from games.engine.contract.statuses import MatchStatus
from games.engine.match.state import STAND_IN
from games.engine.match.visibility import bot_view
from games.matches.models import Message
from games.matches.reading.seat_names import plain_names
from games.matches.store.messages import add_message
from games.matches.store.stored_match import StoredMatch


def listeners(stored: StoredMatch, speaker: int | None) -> list[int]:
    """The seats of the bots that heed whoever has a seat, while they are still playing it."""
    state, side_of = stored.state, stored.title.rules.side_of
    is_on = state.status == MatchStatus.ACTIVE and not state.is_adjudicated
    if not (is_on and stored.title.bots.team_talk) or speaker is None or speaker in state.resigned:
        return []
    mates = [seat for seat in range(len(state.seats)) if side_of(seat) == side_of(speaker)]
    return [seat for seat in mates if _level_that_heeds(stored, seat)]


def answer(stored: StoredMatch, speaker: int, text: str) -> None:
    """Have each bot that understands a line of team talk take it on. Call it in a transaction."""
    if (team_talk := stored.title.bots.team_talk) is None:
        return
    for seat in listeners(stored, speaker):
        view = bot_view(stored.title, stored.state, seat)
        if answered := team_talk.answer(text, speaker, plain_names(stored), view, seat):
            # An answer that it has not acted on gives way, so no run of requests floods the talk.
            if (last := _lines_of(stored, seat).last()) and last.request:
                last.delete()
            _say(stored, seat, answered.text, answered.request)


def request_to(stored: StoredMatch, seat: int) -> str:
    """The last request that a seat's bot took on, or "". The title knows if it has run out."""
    people = (number for number, one in enumerate(stored.state.seats) if one.player)
    if not any(seat in listeners(stored, person) for person in people):
        return ""
    requests = _lines_of(stored, seat).exclude(request="")
    return requests.values_list("request", flat=True).last() or ""


def announce(stored: StoredMatch, seat: int, request: str) -> None:
    """If a bot's turn is just beginning, have it say what it will do about a request."""
    title, state = stored.title, stored.state
    is_beginning = (
        title.rules.turn_holder(state.position) == seat
        and state.holder_last_moved < state.turn_began
    )
    if not (is_beginning and title.bots.team_talk):
        return
    view, legal = bot_view(title, state, seat), title.rules.legal(state.position, seat)
    text = title.bots.team_talk.announce(request, view, seat, legal)
    if text and text != _lines_of(stored, seat).values_list("text", flat=True).last():
        with transaction.atomic():
            _say(stored, seat, text)


def _level_that_heeds(stored: StoredMatch, seat: int) -> str | None:
    state = stored.state
    # A stand-in heeds nobody while the seat's player may come back to their cards. Nor does it
    # where the result counts, since a team could then resign a seat to its best player.
    if seat in state.resigned and not (state.tournament or state.rated):
        return STAND_IN
    return None if state.seats[seat].bot == "random" else state.seats[seat].bot


def _lines_of(stored: StoredMatch, seat: int) -> QuerySet[Message]:
    return Message.objects.filter(match_id=stored.id, bot_seat=seat).order_by("id")


def _say(stored: StoredMatch, seat: int, text: str, request: str = "") -> None:
    side, level = stored.title.rules.side_of(seat), _level_that_heeds(stored, seat)
    add_message(stored.id, text, side=side, bot=level, bot_seat=seat, request=request)
