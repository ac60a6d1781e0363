"""The order in which due letters go, and the daily cap. What must wait stays due."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Case, Count, F, Q, QuerySet, When, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from games.mail.models import ANSWER_KINDS, Letter
from games.notices.kinds import NoticeKind

# Forged mail must not use up what is kept for play.
_ANSWER = Q(kind__in=ANSWER_KINDS) & ~Q(kind=Letter.Kind.FRESH_ANSWER)
# Play stops without these, so they go first, and the last fifth of a cap is kept for them.
_URGENT = _ANSWER | Q(kind=Letter.Kind.NOTICE, notice_key__startswith=NoticeKind.TURN)
_URGENCY = Case(When(_ANSWER, then=0), When(_URGENT, then=1), default=2)
# There is a queue for each player's matches, each tournament's matches and each topic.
_QUEUE = (
    F("thread__match__creator"),
    F("thread__match__table__round__tournament"),
    F("thread__topic"),
)


def next_batch(due: QuerySet[Letter], most: int) -> list[Letter]:
    """Choose the letters to send next. Under a daily cap, the urgent ones all go first."""
    if not due.exists():
        return []
    if not (cap := settings.SPYHOP_MAIL_A_DAY):
        return _round_robin(due, most)
    lately = Letter.objects.filter(sent_at__gt=timezone.now() - timedelta(days=1))
    sent = lately.values("message_id").distinct().count()
    room, spare = min(most, cap - sent), min(most, cap - cap // 5 - sent)
    urgent = _round_robin(due.filter(_URGENT), room)
    return [*urgent, *_round_robin(due.exclude(_URGENT), spare - len(urgent))]


def _round_robin(due: QuerySet[Letter], most: int) -> list[Letter]:
    """The most urgent letter of each queue, the shortest queue first; then the next of each."""
    ranked = due.annotate(
        place=Window(RowNumber(), partition_by=_QUEUE, order_by=(_URGENCY, "due_at", "id")),
        queue_length=Window(Count("id"), partition_by=_QUEUE),
    ).order_by("place", "queue_length", "due_at", "id")
    ids = list(ranked.values_list("id", flat=True)[: max(0, most)])
    letters = due.in_bulk(ids)
    # Another worker may have taken some meanwhile.
    return [letters[number] for number in ids if number in letters]
