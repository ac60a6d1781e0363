from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_token_limits"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="offered_games",
            field=models.JSONField(db_default=[], default=list, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="polled_at",
            field=models.DateTimeField(db_index=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="program_since",
            field=models.DateTimeField(editable=False, null=True),
        ),
    ]
