import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_mail_clocks_and_organisers"),
    ]

    operations = [
        migrations.CreateModel(
            name="CacheEntry",
            fields=[
                ("cache_key", models.CharField(max_length=255, primary_key=True, serialize=False)),
                ("value", models.TextField()),
                ("expires", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name="player",
            name="has_own_time_zone",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.CreateModel(
            name="MailedCode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("browser", models.CharField(db_index=True, max_length=64)),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("sign-up", "Sign Up"),
                            ("sign-in", "Sign In"),
                            ("reset", "Reset"),
                            ("new-address", "New Address"),
                        ],
                        max_length=12,
                    ),
                ),
                ("address", models.EmailField(db_index=True, max_length=254)),
                ("digest", models.CharField(max_length=64)),
                ("tries_left", models.IntegerField()),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_confirmed", models.BooleanField(default=False)),
                ("name", models.CharField(blank=True, max_length=40)),
                ("name_key", models.CharField(blank=True, db_index=True, max_length=120)),
                ("password", models.CharField(blank=True, max_length=128)),
                ("first_browser", models.CharField(max_length=64)),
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
                "ordering": ("-pk",),
            },
        ),
    ]
