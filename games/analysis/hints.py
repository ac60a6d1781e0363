"""Hints: the move that the expert would play, for someone who is playing against bots."""

import logging
import threading

from django.db import Error as DatabaseFault
from django.db import transaction
from django.db.models import F

from games.analysis.models import Hint
from games.common.limits import check_rate
from games.common.round_robin import RoundRobin
from games.engine.match.state import waiting_on
from games.engine.refusals import Conflict, Forbidden
from games.matches.bots import turns
from games.matches.live import wakeups
from games.matches.reading.selectors import own_seat
from games.matches.store import event_store, write_path
from games.matches.store.stored_match import StoredMatch

log = logging.getLogger(__name__)

_worker_lock, _askers = threading.Lock(), RoundRobin()


def offers_hints(stored: StoredMatch) -> bool:
    """Say whether this is one person against bots, unrated and outside a tournament."""
    state = stored.state
    is_alone = sum(seat.bot is None for seat in state.seats) == 1
    return is_alone and not state.rated and state.tournament is None


def can_ask(stored: StoredMatch, seat: int | None) -> bool:
    """Say whether a seat may have a hint now."""
    is_awaited = seat in waiting_on(stored.title, stored.state)
    return is_awaited and not stored.state.bot_at(seat or 0) and offers_hints(stored)


def request_hint(match_id: str, player: int) -> None:
    """Request a hint for the player's move. Raises a `Refusal`."""
    stored = event_store.read(match_id)
    seat = own_seat(stored, player)
    if not offers_hints(stored):
        raise Forbidden(
            "no_hints", "Hints are for unrated matches against bots alone, outside tournaments."
        )
    if not can_ask(stored, seat):
        raise Conflict("not_your_turn", "A hint is for your own move, and it is not your turn.")
    if (hint := hint_for(stored, seat)) and (hint.move or hint.is_due):
        return
    check_rate("hints", player)
    asked = {"seat": seat, "decision": stored.state.decision(seat), "move": "", "is_due": True}
    Hint.objects.update_or_create(pk=match_id, defaults=asked)
    transaction.on_commit(lambda: wakeups.nudge_task("analysis.hint"))


def hint_for(stored: StoredMatch, seat: int | None) -> Hint | None:
    """Return the hint that a seat has asked for, if it is about the move now to be made."""
    if seat is None or not can_ask(stored, seat):
        return None
    decision = stored.state.decision(seat)
    return Hint.objects.filter(pk=stored.id, seat=seat, decision=decision).first()


def answer_due() -> None:
    """Work out the requested hints, one at a time, taking the players in turn."""
    if not _worker_lock.acquire(blocking=False):
        return
    try:
        due = Hint.objects.filter(is_due=True).annotate(asker=F("match__owner"))
        while hints := list(due.all()):
            hint = hints[_askers.choose([one.asker for one in hints])]
            asked = Hint.objects.filter(pk=hint.pk, decision=hint.decision, is_due=True)
            if asked.update(move=_move_for(hint), is_due=False):
                write_path.touch(hint.pk)
    finally:
        _worker_lock.release()


def _move_for(hint: Hint) -> str:
    try:
        stored = event_store.read(hint.pk)
        return turns.ask(stored, hint.seat, "expert") if hint_for(stored, hint.seat) else ""
    except DatabaseFault:
        raise
    # A fault in one match must not keep the others waiting.
    except Exception:
        log.exception("Match %s gets no hint.", hint.pk)
        return ""
