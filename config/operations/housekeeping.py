"""Removing what has outlived its time (docs/limits.md). Matches and what they rest on stay."""

import contextlib
import threading
from datetime import timedelta
from pathlib import Path

from celery import shared_task
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session
from django.db.models import ProtectedError, Q
from django.utils import timezone

from accounts.codes import REQUEST_LIFETIME
from accounts.models import CacheEntry, Holiday, MailedCode, Player, SignInLink
from config.operations.outages import isolated
from exports import hosted_pictures
from games.analysis.models import Analysis, Hint
from games.common.batches import BATCH_SIZE, delete_in_batches, in_batches
from games.engine.contract.statuses import ENDED, MatchStatus
from games.idempotency.models import SavedAnswer
from games.mail import retention
from games.matches.models import Message
from games.tournaments.models import Tournament

YEAR, MONTH, WEEK = timedelta(days=365), timedelta(days=30), timedelta(days=7)

_tidying = threading.Lock()


@shared_task(name="housekeeping")
def tidy() -> None:
    """Run each step, whatever became of the one before, on one thread at a time."""
    if _tidying.acquire(blocking=False):
        try:
            _remove_expired()
        finally:
            _tidying.release()


def _remove_expired() -> None:
    now = timezone.now()
    over = Q(match__status__in=ENDED, match__updated_at__lt=now - YEAR)
    for expired in (
        Session.objects.filter(expire_date__lt=now),
        SavedAnswer.objects.filter(expires_at__lt=now),
        SignInLink.objects.filter(expires_at__lt=now),
        MailedCode.objects.filter(sent_at__lt=now - REQUEST_LIFETIME),
        CacheEntry.objects.filter(expires__lt=now),
        Holiday.objects.filter(ends_at__lt=now - YEAR),
        LogEntry.objects.filter(action_time__lt=now - YEAR),
        Analysis.objects.filter(due_at=None, match__updated_at__lt=now - 3 * MONTH),
        Hint.objects.exclude(match__status=MatchStatus.ACTIVE),
        Message.objects.filter(over),
        Tournament.objects.filter(status="open", created_at__lt=now - YEAR),
    ):
        with isolated(f"Housekeeping of {expired.model.__name__}"):
            # A tournament takes all its entries with it.
            delete_in_batches(expired, 1 if expired.model is Tournament else BATCH_SIZE)
    with isolated("Housekeeping of mail"):
        retention.purge()
    with isolated("Housekeeping of pictures"):
        hosted_pictures.purge()
    with isolated("Housekeeping of accounts"):
        _remove_unused_accounts()
    for folder, lifetime in (("outbox", WEEK), ("metrics", YEAR)):
        with isolated(f"Housekeeping of {folder}/"):
            _remove_files(settings.SPYHOP_HOME / folder, lifetime)


def _remove_unused_accounts() -> None:
    """Guests and sign-ups that never proved an address, and that nothing refers to."""
    unused = Player.objects.filter(
        date_joined__lt=timezone.now() - MONTH,
        is_staff=False,
        is_organiser=False,
        seats=None,
        created_matches=None,
        entries=None,
        tokens=None,
    )
    for account in in_batches(unused.exclude(emailaddress__verified=True), 1):
        with contextlib.suppress(ProtectedError):
            account.delete()


def _remove_files(folder: Path, lifetime: timedelta) -> None:
    for path in folder.rglob("*.*"):
        # Another worker may be at it too.
        with contextlib.suppress(OSError):
            if path.stat().st_mtime < (timezone.now() - lifetime).timestamp():
                path.unlink()
