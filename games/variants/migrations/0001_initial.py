import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="SavedVariant",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("game", models.CharField(max_length=40)),
                ("name", models.CharField(max_length=60)),
                ("options", models.JSONField(editable=False)),
                ("options_by_seats", models.JSONField(editable=False)),
                ("seat_counts", models.JSONField(editable=False)),
                ("is_listed", models.BooleanField(default=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="variants",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
