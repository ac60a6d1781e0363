import json

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F


def tell_running_matches(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Copy each running table's deadline into its match's timing."""
    matches = apps.get_model("matches", "Match").objects.using(editor.connection.alias)
    tables = apps.get_model("tournaments", "Table").objects.using(editor.connection.alias)
    running = tables.filter(match__status="active", due__isnull=False)
    for match_id, stored, due in list(running.values_list("match", "match__timing", "due")):
        timing = json.loads(stored or "{}")
        if not timing.get("tally"):
            continue
        last_set = timing["tally"]["at"]
        # Each wait is a `SeatTimer`. It gains `awaited_at`, which a holiday does not put off.
        timing["waits"] = [
            [seat, began, spent, since, reminders, last_set - spent]
            for seat, began, spent, since, reminders, *_ in timing.get("waits", ())
        ]
        # Due at once, so that the next sweep plans the reminders again.
        timing |= {"round_ends": due, "due": last_set}
        matches.filter(id=match_id).update(
            timing=json.dumps(timing), clock_due=last_set, revision=F("revision") + 1
        )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_number_namesakes")]

    operations = [migrations.RunPython(tell_running_matches, migrations.RunPython.noop)]
