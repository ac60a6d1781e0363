"""Removing what has outlived its time (docs/limits.md). Matches and what they rest on stay."""

import contextlib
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
from exports import gallery
from games.analysis.models import Analysis, Hint
from games.idempotency import store as saved_answers
from games.mail import purging
from games.matches.models import Message
from games.tournaments.models import Tournament

YEAR, MONTH, WEEK = timedelta(days=365), timedelta(days=30), timedelta(days=7)


@shared_task(name="housekeeping")
def tidy() -> None:
    now = timezone.now()
    over = Q(match__status__in=("finished", "cancelled"), match__updated_at__lt=now - YEAR)
    for expired in (
        Session.objects.filter(expire_date__lt=now),
        SignInLink.objects.filter(expires_at__lt=now),
        MailedCode.objects.filter(sent_at__lt=now - REQUEST_LIFETIME),
        CacheEntry.objects.filter(expires__lt=now),
        Holiday.objects.filter(ends_at__lt=now - YEAR),
        LogEntry.objects.filter(action_time__lt=now - YEAR),
        Analysis.objects.filter(due_at=None, match__updated_at__lt=now - 3 * MONTH),
        Hint.objects.exclude(match__status="active"),
        Message.objects.filter(over),
        Tournament.objects.filter(status="open", created_at__lt=now - YEAR),
    ):
        expired.delete()
    purging.purge()
    gallery.purge()
    saved_answers.purge()
    _remove_unused_accounts()
    _remove_files(settings.SPYHOP_HOME / "outbox", WEEK)
    _remove_files(settings.SPYHOP_HOME / "metrics", YEAR)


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
    for player in unused.exclude(emailaddress__verified=True)[:1000]:
        with contextlib.suppress(ProtectedError):
            player.delete()


def _remove_files(folder: Path, lifetime: timedelta) -> None:
    for path in folder.rglob("*.*"):
        # Another worker may be at it too.
        with contextlib.suppress(OSError):
            if path.stat().st_mtime < (timezone.now() - lifetime).timestamp():
                path.unlink()
