"""Give each match whose result has been ruled on its `ruling` column."""

from collections import defaultdict
from typing import Any

import msgspec
from django.db import migrations


def copy_rulings(apps: Any, _: object) -> None:
    match, ruling = apps.get_model("matches", "Match"), apps.get_model("tournaments", "Ruling")
    by_match = defaultdict(list)
    for one in ruling.objects.exclude(table=None).select_related("table").order_by("id"):
        by_match[one.table.match_id].append(one)
    for match_id, made in by_match.items():
        undone = {one.undoes_id for one in made}
        in_force = [one for one in made if one.kind == "result" and one.pk not in undone]
        column = {
            "count": len(made),
            "places": in_force[-1].places if in_force else None,
            "is_undoing": made[-1].kind == "undoing",
            "reason": made[-1].reason,
            "at": made[-1].at,
        }
        match.objects.filter(id=match_id).update(ruling=msgspec.json.encode(column).decode())


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0009_ruling"),
        ("tournaments", "0003_jobs"),
    ]

    operations = [migrations.RunPython(copy_rulings)]
