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
from games.matches import store, writing
from games.matches.models import Match
from games.matches.stored import Stored, due_bot
from games.matches.thinking import BotFailed, Question, ask

log = logging.getLogger(__name__)

_SPELL_SECONDS = 0.5
_GRACE = timedelta(seconds=1)
_SWEEP_SIZE = 200
_RETRY_BROKEN_AFTER = timedelta(minutes=1)

_playing: set[str] = set()
_playing_lock = threading.Lock()


def play_due(match_id: str) -> bool:
    """Play a match's bots until none is due or a short spell is up. Say whether one is due."""
    with _playing_lock:
        if match_id in _playing:
            return False
        _playing.add(match_id)
    try:
        _play_a_spell(match_id)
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


def overdue() -> list[str]:
    """The matches whose bots have waited longest."""
    late = Match.objects.filter(bot_due_at__lte=timezone.now() - _GRACE).order_by("bot_due_at")
    return list(late.values_list("id", flat=True)[:_SWEEP_SIZE])


def _play_a_spell(match_id: str) -> None:
    stored, until = store.read(match_id), time.monotonic() + _SPELL_SECONDS
    if due_bot(stored.title, stored.state) is None:
        if Match.objects.filter(id=match_id, bot_due_at__isnull=False).exists():
            store.rewrite(match_id, stored.revision, bot_due_at=None)
        return
    while (seat := due_bot(stored.title, stored.state)) is not None:
        stored = _play(stored, seat, _choose(stored, seat))
        if time.monotonic() > until:
            return


def _choose(stored: Stored, seat: int) -> str:
    title, state = stored.title, stored.state
    level, legal = state.bot_at(seat) or "", title.legal(state.table, seat)
    # Keyed, so that the seed tells a bot nothing about the chance to come.
    seed = keyed_hash(stored.secret, f"bot:{state.decision(seat)}:{seat}".encode()).hex()
    bot = settings.BOT_OVERRIDES.get(level, level)
    question = Question(title.slug, bot, bot_view(title, state, seat), seat, legal, seed)
    try:
        return ask(question, settings.BOT_SECONDS)
    except BotFailed as failure:
        log.warning("In match %s the %s bot %s, so it moves at random.", stored.id, level, failure)
        return Random(seed).choice(legal)


def _play(seen: Stored, seat: int, move: str) -> Stored:
    def act(stored: Stored, draft: Draft) -> None:
        if seat in draft.waiting_on and draft.state.decision(seat) == seen.state.decision(seat):
            play_list(draft, seat, [move])

    return writing.change(seen.id, act, nudge_bots=False)
