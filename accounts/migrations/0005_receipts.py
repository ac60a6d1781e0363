from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_keep_chosen_time_zones"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="receipts",
            field=models.BooleanField(
                default=True, verbose_name="answer each move that I send by mail"
            ),
        ),
    ]
