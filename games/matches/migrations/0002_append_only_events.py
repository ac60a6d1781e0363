from django.db import migrations

from games.matches import triggers


class Migration(migrations.Migration):
    dependencies = [("matches", "0001_initial")]

    operations = [
        migrations.RunPython(
            lambda apps, editor: triggers.EVENTS.install(editor.connection),
            lambda apps, editor: triggers.EVENTS.lift(editor.connection),
        )
    ]
