"""Requesting and making analyses. A match is analysed once, in Celery, when someone first asks."""

import logging
import threading
from datetime import timedelta
from typing import Any

import msgspec
from django.conf import settings
from django.db import Error as DatabaseFault
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.analysis import models
from games.analysis.report import Analysis, analyse, luck_share
from games.common.limits import check_rate
from games.common.round_robin import RoundRobin
from games.engine.contract.coach import Opening, Verdict
from games.engine.match.event_stream import read_event
from games.engine.refusals import Conflict
from games.matches.bots import process_pool
from games.matches.bots.child_process import Preview, Review
from games.matches.live import wakeups
from games.matches.store import event_store, write_path
from games.matches.store.stored_match import StoredMatch

log = logging.getLogger(__name__)

MAX_TRIES = 3
# Work that a worker took up and never finished is taken up again after this.
RETRY_AFTER = timedelta(seconds=30)

_worker_lock, _askers = threading.Lock(), RoundRobin()


def analysis_of(stored: StoredMatch, client: object) -> Analysis | None:
    """Return the match's analysis, or request it and return None. Raises a `Refusal`."""
    if stored.state.result is None:
        detail = f"Only a finished match is analysed, and this one is {stored.state.status}."
        raise Conflict("not_finished", detail)
    row = models.Analysis.objects.filter(pk=stored.id).first()
    if row is None:
        check_rate("analyses", client)
        asked = {"due_at": timezone.now(), "asked_by": str(client)}
        models.Analysis.objects.get_or_create(pk=stored.id, defaults=asked)
        transaction.on_commit(lambda: wakeups.nudge_task("analysis.analyse"))
    elif row.report:
        made = msgspec.json.decode(row.report, type=Analysis)
        # Earlier releases stored a share that also counted luck against the winner.
        made.luck_share = luck_share(made.sides)
        return made
    elif row.due_at is None:
        row.delete()
        raise Conflict("analysis_failed", "The expert could not analyse this match. Ask again.")
    return None


def analyse_due() -> None:
    """Make the analyses that are due, one at a time, taking those who asked in turn."""
    if not _worker_lock.acquire(blocking=False):
        return
    try:
        due = models.Analysis.objects.order_by("due_at")
        while rows := list(due.filter(due_at__lte=timezone.now())):
            _attempt_analysis(rows[_askers.choose([row.asked_by for row in rows])])
    finally:
        _worker_lock.release()


def _attempt_analysis(row: models.Analysis) -> None:
    rows = models.Analysis.objects.filter(pk=row.pk)
    retry_at = timezone.now() + RETRY_AFTER
    if not rows.filter(due_at=row.due_at).update(due_at=retry_at, tries=F("tries") + 1):
        return
    try:
        report = _report(event_store.read(row.pk)) if row.tries < MAX_TRIES else ""
    except DatabaseFault:
        raise
    # A fault in one match must not keep the others waiting.
    except Exception:
        log.exception("Match %s could not be analysed.", row.pk)
        return
    rows.filter(report="").update(report=report, due_at=None, asked_by="")
    write_path.touch(row.pk)


def _report(stored: StoredMatch) -> str:
    title, state, ask = stored.title, stored.state, process_pool.background_experts.ask

    def review(view: dict[str, Any], seat: int, legal: list[str], move: str) -> Verdict:
        return ask(Review(title.slug, view, seat, legal, move), Verdict, settings.EXPERT_SECONDS)

    preview = Preview(title.slug, msgspec.to_builtins(state.options), len(state.seats))
    opening = ask(preview, Opening, settings.EXPERT_SECONDS)
    events = [read_event(title, entry) for entry in event_store.entries(stored.id)]
    return msgspec.json.encode(analyse(title, events, opening, review)).decode()
