"""The daily cap on outgoing mail. What must wait stays due."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.mail.models import ANSWER_KINDS, Letter

# Play stops without these, so they go first, and the last fifth of a cap is kept for them.
_URGENT = Q(kind__in=ANSWER_KINDS) | Q(kind=Letter.Kind.NOTICE, matter__startswith="turn")


def next_batch(due: QuerySet[Letter], most: int) -> list[Letter]:
    """As many as may go now, the most urgent first."""
    if not due.exists():
        return []
    room = spare = most
    if cap := settings.SPYHOP_MAIL_A_DAY:
        lately = Letter.objects.filter(sent_at__gt=timezone.now() - timedelta(days=1))
        sent = lately.values("message_id").distinct().count()
        room, spare = min(most, cap - sent), min(most, cap - cap // 5 - sent)
    urgent = list(due.filter(_URGENT)[: max(0, room)])
    return [*urgent, *due.exclude(_URGENT)[: max(0, spare - len(urgent))]]
