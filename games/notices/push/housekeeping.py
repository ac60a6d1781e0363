"""Clean-ups of old pushes, visits and devices."""

from datetime import datetime

from games.common.batches import delete_in_batches
from games.common.housekeeping import MONTH, WEEK, YEAR, clean_ups
from games.notices.push.models import Device, Push, Visit


@clean_ups.register("push")
def delete_old_rows(now: datetime) -> None:
    delete_in_batches(Push.objects.filter(created_at__lt=now - MONTH))
    delete_in_batches(Visit.objects.filter(seen_at__lt=now - WEEK))
    delete_in_batches(Device.objects.filter(working_at__lt=now - YEAR))
