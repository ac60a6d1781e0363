"""Turn each uncounted result into news for the ratings. A running match is stamped when it ends.

PostgreSQL cannot alter a table in the transaction that filled it, so this stands alone.
"""

from typing import Any

from django.db import migrations


def add_news(apps: Any, _: object) -> None:
    match, news = apps.get_model("matches", "Match"), apps.get_model("matches", "News")
    uncounted = match.objects.filter(is_uncounted=True, status__in=("finished", "cancelled"))
    news.objects.bulk_create(
        news(follower="ratings", match_id=one) for one in uncounted.values_list("id", flat=True)
    )


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0005_followers"),
    ]

    operations = [migrations.RunPython(add_news)]
