"""What a channel reports back, so that nobody is told twice and nobody is left untold."""

from collections.abc import Iterable

from django.utils import timezone

from games.notices import timing
from games.notices.kinds import NoticeKind
from games.notices.models import MatchNotice
from games.notices.recipient import Recipient


def mark_told(channel: str, address: str, recipient: Recipient) -> None:
    """Record that someone has seen how a match stands by other means, such as an answer.

    Call it in a transaction. A notice about a later state of the match is kept. If their turn is
    unfinished, a reminder falls due later, unless they have had one in this turn.
    """
    notice, _ = MatchNotice.objects.select_for_update().get_or_create(
        channel=channel,
        match_id=recipient.stored.id,
        address=address,
        defaults={"player": recipient.player, "ready_at": timezone.now()},
    )
    if notice.key == recipient.key:
        notice.reminders, notice.due_at = max(notice.reminders, recipient.reminders), None
    elif notice.version <= recipient.version:
        notice.key, notice.reminders, notice.due_at = recipient.key, recipient.reminders, None
        notice.version = recipient.version
    is_unreminded = notice.reminded_turn != recipient.stored.state.turn_began
    if notice.key == recipient.key and recipient.has_unfinished_turn and is_unreminded:
        notice.kind, notice.player = NoticeKind.REMINDER, recipient.player
        notice.ready_at = timezone.now() + timing.UNFINISHED_TURN_WAIT
        notice.latest_at = timing.halfway_to_deadline(recipient)
        notice.due_at = timing.earliest(notice.ready_at, notice.latest_at)
    notice.save()


def mark_sent(channel: str, address: str, recipient: Recipient, *, is_reminder: bool) -> None:
    """Record that a notice has gone. One about a turn that was left is that turn's reminder."""
    state = recipient.stored.state
    if recipient.seat is None or not recipient.has_unfinished_turn:
        return
    # If others moved last, the turn has only just come back to its player.
    if is_reminder or state.decisions[recipient.seat] == state.holder_last_moved:
        sent = MatchNotice.objects.filter(
            channel=channel, match=recipient.stored.id, address=address
        )
        sent.update(reminded_turn=state.turn_began)


def mark_dropped(channel: str, address: str, match_id: str, key: str) -> None:
    """Record that a notice was never sent, so that it can be made again if it is wanted."""
    dropped = MatchNotice.objects.filter(channel=channel, match=match_id, address=address, key=key)
    dropped.update(key="", due_at=None)


def mark_undelivered(channel: str, addresses: Iterable[str]) -> None:
    """Record that nothing reached some addresses. Results are not told again."""
    unread = MatchNotice.objects.filter(channel=channel, address__in=addresses)
    unread.exclude(key__startswith=NoticeKind.RESULT).update(key="", due_at=None)
