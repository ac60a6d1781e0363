"""A gauge for pushes that are waiting."""

from django.db.models import Min

from games.common.monitoring import gauges, seconds_since
from games.notices.push.models import Push


@gauges.register("spyhop_oldest_due_push_seconds")
def oldest_due_push() -> float:
    """The longest that a push has waited for its next try to start."""
    due = Push.objects.filter(due_at__isnull=False)
    return seconds_since(due.aggregate(at=Min("due_at"))["at"])
