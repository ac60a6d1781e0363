"""Gauges for mail that is waiting."""

from django.db.models import Min

from games.common.monitoring import gauges, seconds_since
from games.mail.models import Incoming, Letter


@gauges.register("spyhop_oldest_due_mail_seconds")
def oldest_due_mail() -> float:
    """The longest that a mail has waited to be sent."""
    letters = Letter.objects.filter(due_at__isnull=False)
    # A letter that fails is always due a little later, so it is timed from when it was ready.
    failing = letters.filter(attempts__gt=0).aggregate(at=Min("ready_at"))["at"]
    due = letters.aggregate(at=Min("due_at"))["at"]
    return max(seconds_since(due), seconds_since(failing))


@gauges.register("spyhop_oldest_unread_mail_seconds")
def oldest_unread_mail() -> float:
    """The longest that a mail which has arrived has waited to be read."""
    unread = Incoming.objects.filter(outcome=Incoming.Outcome.WAITING)
    return seconds_since(unread.aggregate(at=Min("received_at"))["at"])
