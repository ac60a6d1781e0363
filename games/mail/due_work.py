"""The mail that the tick reads and sends."""

from games.common.due_work import NOW, run_for
from games.mail.models import Incoming, Letter

run_for(
    "tick",
    Incoming.objects.filter(outcome=Incoming.Outcome.WAITING),
    Letter.objects.filter(due_at__lte=NOW),
)
