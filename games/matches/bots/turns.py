"""Playing for bots and stand-ins."""

import logging
import time
from datetime import timedelta
from random import Random

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games.common.failures import is_database_outage
from games.common.periodic import Queue
from games.engine.contract.chance import keyed_hash
from games.engine.match.draft import MatchDraft
from games.engine.match.move_lists import play_list
from games.engine.match.visibility import bot_view
from games.matches.bots import process_pool
from games.matches.bots.child_process import Question
from games.matches.play import bot_talk
from games.matches.store import event_store, write_path
from games.matches.store.stored_match import (
    StoredMatch,
    bot_columns,
    due_bot,
    has_person_playing,
    queue_due,
)

log = logging.getLogger(__name__)

_TIME_SLICE_SECONDS = 0.5
_RETRY_BROKEN_AFTER = timedelta(minutes=1)


def play_due(match_id: str, queue: str | None = None) -> Queue | None:
    """Play a match's bots for up to half a second, and name the queue of any that is still due.

    Given a queue, it stops at a bot that belongs to another.
    """
    try:
        stored = _play_time_slice(match_id, queue)
        return queue_due(stored.title, stored.state)
    # A fault in one match's title must not hold up the others.
    except Exception as error:
        if is_database_outage(error):
            raise
        log.exception("Match %s cannot be played on.", match_id)
        write_path.touch(match_id, bot_due_at=timezone.now() + _RETRY_BROKEN_AFTER)
        return None


def ask(stored: StoredMatch, seat: int, level: str, team_request: str = "") -> str:
    """A bot's move for a seat, from that seat's view alone. Raises `BotFailed`."""
    title, state = stored.title, stored.state
    bot, legal = settings.BOT_OVERRIDES.get(level, level), title.rules.legal(state.position, seat)
    view = bot_view(title, state, seat)
    question = Question(title.slug, bot, view, seat, legal, _seed(stored, seat), team_request)
    if level == "expert":
        experts = (
            process_pool.experts if has_person_playing(state) else process_pool.background_experts
        )
        return experts.choose(question, settings.EXPERT_SECONDS)
    return process_pool.quick.choose(question, settings.BOT_SECONDS)


def _play_time_slice(match_id: str, queue: str | None) -> StoredMatch:
    stored, until = event_store.read(match_id), time.monotonic() + _TIME_SLICE_SECONDS
    if _seat_due(stored, queue) is None:
        # Its row has only just changed, or is wrong, as one from version 0.1 may be.
        queued = bot_columns(stored.title, stored.state, timezone.now())
        write_path.touch(match_id, only_if=Q(revision=stored.revision), **queued._asdict())
    while (seat := _seat_due(stored, queue)) is not None:
        stored = _play(stored, seat, _choose(stored, seat))
        if time.monotonic() > until:
            break
    return stored


def _seat_due(stored: StoredMatch, queue: str | None) -> int | None:
    is_ours = queue in (None, queue_due(stored.title, stored.state))
    return due_bot(stored.title, stored.state) if is_ours else None


def _choose(stored: StoredMatch, seat: int) -> str:
    level = stored.state.bot_at(seat) or ""
    if request := bot_talk.request_to(stored, seat):
        bot_talk.announce(stored, seat, request)
    try:
        return ask(stored, seat, level, request)
    except process_pool.BotFailed as failure:
        log.warning("Match %s gets a random move, as its %s bot %s", stored.id, level, failure)
        return Random(_seed(stored, seat)).choice(
            stored.title.rules.legal(stored.state.position, seat)
        )


def _seed(stored: StoredMatch, seat: int) -> str:
    # Keyed, so that the seed tells a bot nothing about the chance to come.
    return keyed_hash(stored.secret, f"bot:{stored.state.decision(seat)}:{seat}".encode()).hex()


def _play(seen: StoredMatch, seat: int, move: str) -> StoredMatch:
    def act(stored: StoredMatch, draft: MatchDraft) -> None:
        if seat in draft.waiting_on and draft.state.decision(seat) == seen.state.decision(seat):
            play_list(draft, seat, [move])

    return write_path.change(seen.id, act, nudge_bots=False)
