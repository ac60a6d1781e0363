from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="matchnotice",
            name="reminded_turn",
            field=models.IntegerField(null=True),
        ),
    ]
