from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0007_remove_is_uncounted"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["rematch_id"], name="match_by_rematch"),
        ),
    ]
