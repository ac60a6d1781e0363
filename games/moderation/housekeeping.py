"""The clean-up of old reports."""

from datetime import datetime

from games.common.batches import delete_in_batches
from games.common.housekeeping import YEAR, clean_ups
from games.moderation.models import Report


@clean_ups.register("reports")
def delete_reports(now: datetime) -> None:
    delete_in_batches(Report.objects.filter(created_at__lt=now - YEAR))
