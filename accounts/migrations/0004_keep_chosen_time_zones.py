from typing import Any

from django.db import migrations


def keep_chosen_time_zones(apps: Any, schema_editor: object) -> None:
    players = apps.get_model("accounts", "Player").objects
    # Quiet hours were set by UTC's clock, and another zone would move them.
    players.exclude(time_zone="UTC", quiet_from=None).update(has_own_time_zone=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_codes_limits_and_time_zones")]

    operations = [migrations.RunPython(keep_chosen_time_zones, migrations.RunPython.noop)]
