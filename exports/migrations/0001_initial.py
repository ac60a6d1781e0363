from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("matches", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("source", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("digest", models.CharField(db_index=True, max_length=32)),
                ("png", models.BinaryField()),
                ("drawn_at", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="MatchExport",
            fields=[],
            options={
                "proxy": True,
                "default_permissions": ("view",),
                "indexes": [],
                "constraints": [],
            },
            bases=("matches.match",),
        ),
    ]
