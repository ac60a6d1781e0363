"""Clean-ups of old mail."""

from datetime import datetime

from django.conf import settings

from games.common.housekeeping import WEEK, clean_ups, delete_files
from games.mail import retention


@clean_ups.register("mail")
def delete_mail(now: datetime) -> None:
    retention.purge()


@clean_ups.register("outbox/")
def delete_outbox_files(now: datetime) -> None:
    delete_files(settings.SPYHOP_HOME / "outbox", before=now - WEEK)
