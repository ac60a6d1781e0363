"""What a channel reports back, so that nobody is told twice and nobody is left untold."""

from collections.abc import Iterable

from django.utils import timezone

from games.notices.kinds import NoticeKind
from games.notices.models import MatchNotice
from games.notices.recipient import Recipient


def mark_told(channel: str, address: str, recipient: Recipient) -> None:
    """Record that someone has seen how a match stands by other means, such as an answer.

    Call it in a transaction. A notice about a later state of the match is kept.
    """
    notice, _ = MatchNotice.objects.select_for_update().get_or_create(
        channel=channel,
        match_id=recipient.stored.id,
        address=address,
        defaults={"player": recipient.player, "ready_at": timezone.now()},
    )
    if notice.key == recipient.key:
        notice.reminders, notice.due_at = max(notice.reminders, recipient.reminders), None
    elif notice.version <= recipient.stored.state.version:
        notice.key, notice.reminders, notice.due_at = recipient.key, recipient.reminders, None
        notice.version = recipient.stored.state.version
    notice.save()


def mark_dropped(channel: str, address: str, match_id: str, key: str) -> None:
    """Record that a notice was never sent, so that it can be made again if it is wanted."""
    dropped = MatchNotice.objects.filter(channel=channel, match=match_id, address=address, key=key)
    dropped.update(key="", due_at=None)


def mark_unread(channel: str, addresses: Iterable[str]) -> None:
    """Record that nothing reached some addresses. Results are not told again."""
    unread = MatchNotice.objects.filter(channel=channel, address__in=addresses)
    unread.exclude(key=NoticeKind.RESULT).update(key="", due_at=None)
