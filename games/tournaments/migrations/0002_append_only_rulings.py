from django.db import migrations

from games.tournaments.models import RULINGS


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.RunPython(
            lambda apps, editor: RULINGS.install(editor.connection),
            lambda apps, editor: RULINGS.lift(editor.connection),
        )
    ]
