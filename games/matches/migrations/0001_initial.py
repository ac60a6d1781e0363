import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Match",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("secret", models.CharField(editable=False, max_length=64)),
                ("revision", models.IntegerField()),
                ("seat_names", models.TextField(blank=True)),
                ("rematch_id", models.CharField(blank=True, max_length=16)),
                ("game", models.CharField(max_length=40)),
                ("visibility", models.CharField(max_length=10)),
                ("created_at", models.DateTimeField()),
                ("status", models.CharField(max_length=10)),
                ("version", models.IntegerField()),
                ("link", models.CharField(max_length=64)),
                ("snapshot", models.TextField(editable=False)),
                ("waiting", models.IntegerField()),
                ("bot_due_at", models.DateTimeField(null=True)),
                ("updated_at", models.DateTimeField()),
                (
                    "creator",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="created_matches",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "match",
                        "seq",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("seq", models.IntegerField()),
                ("type", models.CharField(max_length=40)),
                ("seat", models.IntegerField(null=True)),
                ("data", models.TextField()),
                ("at", models.CharField(max_length=24)),
                ("link", models.CharField(max_length=64)),
                ("receipt", models.TextField(blank=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="matches.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("side", models.IntegerField(null=True)),
                ("text", models.TextField()),
                ("created_at", models.DateTimeField()),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="messages",
                        to="matches.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mute",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "muted",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mutes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "match",
                        "number",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("number", models.IntegerField()),
                ("bot", models.CharField(blank=True, max_length=20)),
                ("status", models.CharField(max_length=10)),
                ("is_live", models.BooleanField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="matches.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["-created_at", "-id"], name="match_newest"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["status", "-created_at", "-id"], name="match_by_status"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("bot_due_at__isnull", False)),
                fields=["bot_due_at"],
                name="match_bot_due",
            ),
        ),
        migrations.AddConstraint(
            model_name="mute",
            constraint=models.UniqueConstraint(fields=("player", "muted"), name="mute_once"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("is_live", True)), fields=["player"], name="seat_live"
            ),
        ),
    ]
