from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("exports", "0001_initial")]

    operations = [
        migrations.RenameField("picture", "png", "content"),
        migrations.AddField("picture", "ending", models.CharField(default="png", max_length=3)),
    ]
