"""Put a number after each entrant whose name an earlier one in their tournament has."""

import unicodedata
from itertools import count, groupby
from typing import Any

from django.db import migrations


def number_namesakes(apps: Any, editor: Any) -> None:
    entrants = apps.get_model("tournaments", "Entrant").objects.using(editor.connection.alias)
    everyone = list(entrants.order_by("tournament", "id").values_list("tournament", "id", "name"))
    for _, group in groupby(everyone, key=lambda row: row[0]):
        names = {number: name for _, number, name in group}
        taken, seen = set(map(_key, names.values())), set()
        for number, name in names.items():
            if _key(name) in seen:
                free = next(f"{name} {n}" for n in count(2) if _key(f"{name} {n}") not in taken)
                taken.add(_key(free))
                entrants.filter(pk=number).update(name=free)
            seen.add(_key(name))


def _key(name: str) -> str:
    """A copy of how names are compared, so that a later change to that cannot break an upgrade."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.replace("\u2019", "'").split())


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_removed_entrants")]

    operations = [migrations.RunPython(number_namesakes, migrations.RunPython.noop)]
