from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0006_uncounted_results"),
    ]

    operations = [
        migrations.RemoveIndex(model_name="match", name="match_uncounted"),
        migrations.RemoveField(model_name="match", name="is_uncounted"),
    ]
