from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0008_rematch_index"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="ruling",
            field=models.TextField(blank=True, db_default="", editable=False),
        ),
    ]
