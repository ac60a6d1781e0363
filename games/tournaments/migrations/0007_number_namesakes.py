"""Put a number after each entrant whose name an earlier one in their tournament has."""

from itertools import groupby
from typing import Any

from django.db import migrations

from games.tournaments.roster.names import told_apart


def number_namesakes(apps: Any, editor: Any) -> None:
    entrants = apps.get_model("tournaments", "Entrant").objects.using(editor.connection.alias)
    everyone = list(entrants.order_by("tournament", "id").values_list("tournament", "id", "name"))
    for _, group in groupby(everyone, key=lambda row: row[0]):
        names = {number: name for _, number, name in group}
        for number, name in zip(names, told_apart(list(names.values())), strict=True):
            if name != names[number]:
                entrants.filter(pk=number).update(name=name)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_removed_entrants")]

    operations = [migrations.RunPython(number_namesakes, migrations.RunPython.noop)]
