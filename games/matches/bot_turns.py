"""Playing for bots and stand-ins."""

import logging
import threading
import time
from datetime import timedelta
from random import Random

from django.conf import settings
from django.db import Error as DatabaseFault
from django.utils import timezone

from games.engine.chance import keyed_hash
from games.engine.draft import Draft
from games.engine.turns import play_list
from games.engine.viewing import bot_view
from games.matches import store, thinking, writing
from games.matches.models import Match
from games.matches.stored import Stored, due_bot
from games.matches.thinker import Question

log = logging.getLogger(__name__)

_SPELL_SECONDS = 0.5
_GRACE = timedelta(seconds=1)
_SWEEP_SIZE = 200
_RETRY_BROKEN_AFTER = timedelta(minutes=1)

_playing: set[str] = set()
_playing_lock = threading.Lock()


def play_due(match_id: str, queue: str | None = None) -> bool:
    """Play a match's bots until none is due or a short spell is up. Say whether one is due.

    Given a queue, it stops at a bot that belongs to another.
    """
    with _playing_lock:
        if match_id in _playing:
            return False
        _playing.add(match_id)
    try:
        _play_a_spell(match_id, queue)
    except DatabaseFault:
        raise
    # A fault in one match's title must not crowd the others out of the sweep.
    except Exception as error:
        log.error("Match %s cannot be played on: %s", match_id, type(error).__name__)
        for revision in Match.objects.filter(id=match_id).values_list("revision", flat=True):
            store.rewrite(match_id, revision, bot_due_at=timezone.now() + _RETRY_BROKEN_AFTER)
    finally:
        _playing.discard(match_id)
    # Read afresh, since a nudge that came while we were playing was turned away above.
    return Match.objects.filter(id=match_id, bot_due_at__lte=timezone.now()).exists()


def queue_for(stored: Stored) -> str:
    """The Celery queue of the bot that is due. Experts have their own, as they think for longer."""
    seat = due_bot(stored.title, stored.state)
    return "experts" if seat is not None and stored.state.bot_at(seat) == "expert" else "bots"


def ask(stored: Stored, seat: int, level: str) -> str:
    """A bot's move for a seat, from that seat's view alone. Raises `BotFailed`."""
    title, state = stored.title, stored.state
    bot, legal = settings.BOT_OVERRIDES.get(level, level), title.legal(state.table, seat)
    view = bot_view(title, state, seat)
    question = Question(title.slug, bot, view, seat, legal, _seed(stored, seat))
    if level == "expert":
        return thinking.experts.choose(question, settings.EXPERT_SECONDS)
    return thinking.quick.choose(question, settings.BOT_SECONDS)


def overdue() -> list[str]:
    """The matches whose bots have waited longest."""
    late = Match.objects.filter(bot_due_at__lte=timezone.now() - _GRACE).order_by("bot_due_at")
    return list(late.values_list("id", flat=True)[:_SWEEP_SIZE])


def _play_a_spell(match_id: str, queue: str | None) -> None:
    stored, until = store.read(match_id), time.monotonic() + _SPELL_SECONDS
    if due_bot(stored.title, stored.state) is None:
        if Match.objects.filter(id=match_id, bot_due_at__isnull=False).exists():
            store.rewrite(match_id, stored.revision, bot_due_at=None)
        return
    while (seat := due_bot(stored.title, stored.state)) is not None:
        if queue not in (None, queue_for(stored)):
            return
        stored = _play(stored, seat, _choose(stored, seat))
        if time.monotonic() > until:
            return


def _choose(stored: Stored, seat: int) -> str:
    level = stored.state.bot_at(seat) or ""
    try:
        return ask(stored, seat, level)
    except thinking.BotFailed as failure:
        log.warning("In match %s the %s bot %s, so it moves at random.", stored.id, level, failure)
        return Random(_seed(stored, seat)).choice(stored.title.legal(stored.state.table, seat))


def _seed(stored: Stored, seat: int) -> str:
    # Keyed, so that the seed tells a bot nothing about the chance to come.
    return keyed_hash(stored.secret, f"bot:{stored.state.decision(seat)}:{seat}".encode()).hex()


def _play(seen: Stored, seat: int, move: str) -> Stored:
    def act(stored: Stored, draft: Draft) -> None:
        if seat in draft.waiting_on and draft.state.decision(seat) == seen.state.decision(seat):
            play_list(draft, seat, [move])

    return writing.change(seen.id, act, nudge_bots=False)
