from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0008_round_ends_in_matches"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="variant",
            field=models.CharField(default="standard", max_length=40),
        ),
    ]
