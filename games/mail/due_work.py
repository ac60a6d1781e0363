"""The mail that the tick reads and sends."""

from games.common.due_work import NOW, register_due_work
from games.mail.models import Incoming, Letter

register_due_work(
    "tick",
    Incoming.objects.filter(outcome=Incoming.Outcome.WAITING),
    Letter.objects.filter(due_at__lte=NOW),
)
