import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0004_bot_queues"),
    ]

    operations = [
        migrations.CreateModel(
            name="News",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("follower", models.CharField(max_length=40)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="matches.match",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "news",
                "indexes": [models.Index(fields=["follower", "due_at"], name="news_due")],
            },
        ),
        migrations.RemoveIndex(model_name="match", name="match_news"),
        migrations.RenameField(
            model_name="match", old_name="news_since", new_name="undispatched_since"
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("undispatched_since__isnull", False)),
                fields=["undispatched_since"],
                name="match_undispatched",
            ),
        ),
    ]
