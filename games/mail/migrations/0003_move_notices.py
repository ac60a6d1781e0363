"""Hand over to `notices` what each thread has been told. Unsent letters stay in the queue.

PostgreSQL cannot alter a table in the transaction that changed its rows, so this stands alone.
"""

from itertools import islice
from typing import Any

from django.db import migrations
from django.utils import timezone


def move_notices(apps: Any, _: object) -> None:
    notice, now = apps.get_model("notices", "MatchNotice"), timezone.now()
    threads = apps.get_model("mail", "Thread").objects.exclude(match=None).iterator()
    while batch := list(islice(threads, 1000)):
        notice.objects.bulk_create(
            notice(
                channel="mail",
                match_id=thread.match_id,
                address=thread.address,
                kind=thread.told.partition(" ")[0],
                key=thread.told,
                reminders=thread.reminders,
                ready_at=now,
            )
            for thread in batch
        )
    apps.get_model("mail", "Letter").objects.filter(kind="bulletin").update(kind="announcement")


class Migration(migrations.Migration):
    dependencies = [
        ("mail", "0002_faults"),
        ("notices", "0001_initial"),
    ]

    operations = [migrations.RunPython(move_notices)]
