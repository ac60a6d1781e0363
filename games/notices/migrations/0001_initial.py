import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("matches", "0007_remove_is_uncounted"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="MatchNotice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("channel", models.CharField(max_length=30)),
                ("ready_at", models.DateTimeField()),
                ("due_at", models.DateTimeField(null=True)),
                ("address", models.CharField(db_index=True, max_length=254)),
                ("kind", models.CharField(max_length=12)),
                ("key", models.CharField(blank=True, max_length=60)),
                ("reminders", models.IntegerField(default=0)),
                ("version", models.IntegerField(default=0)),
                ("latest_at", models.DateTimeField(null=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matches.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="match_notice_due",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("match", "channel", "address"), name="one_notice"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="TournamentNotice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("channel", models.CharField(max_length=30)),
                ("ready_at", models.DateTimeField()),
                ("due_at", models.DateTimeField(null=True)),
                ("address", models.EmailField(blank=True, max_length=254)),
                ("topic", models.CharField(max_length=40)),
                ("content", models.TextField()),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["due_at"], name="tournament_notice_due")],
            },
        ),
    ]
