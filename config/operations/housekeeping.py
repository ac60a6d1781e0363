"""Clean-ups of Django's own database tables, and of the metrics' files."""

from datetime import datetime

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session

from games.common.batches import delete_in_batches
from games.common.housekeeping import YEAR, clean_ups, delete_files


@clean_ups.register("sessions")
def delete_sessions(now: datetime) -> None:
    delete_in_batches(Session.objects.filter(expire_date__lt=now))


@clean_ups.register("the admin's log")
def delete_admin_log(now: datetime) -> None:
    delete_in_batches(LogEntry.objects.filter(action_time__lt=now - YEAR))


@clean_ups.register("metrics/")
def delete_metrics_files(now: datetime) -> None:
    delete_files(settings.SPYHOP_HOME / "metrics", before=now - YEAR)
