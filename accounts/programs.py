"""Which programs are polling their inbox, and so are ready for a match."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player

# A poll is written down no more often than this, so that most polls write nothing.
POLL_PRECISION = timedelta(seconds=15)
# That, and the longest that a poll is held, and some time to think between two polls.
POLLING_FOR = timedelta(seconds=60)


def note_poll(player: Player) -> None:
    """Note that a player has asked for their inbox, if they are a program."""
    now = timezone.now()
    if player.is_program and not (player.polled_at and player.polled_at > now - POLL_PRECISION):
        Player.objects.filter(pk=player.pk).update(polled_at=now)


def polling() -> QuerySet[Player]:
    """The programs that have polled their inbox lately."""
    lately = timezone.now() - POLLING_FOR
    return Player.objects.filter(polled_at__gt=lately, program_since__isnull=False, is_active=True)


def on_offer(viewer: int | None) -> list[Player]:
    """The programs that a viewer could play now, the oldest first. See their `offered_games`."""
    others = polling().exclude(pk=viewer or 0).exclude(suspended_until__gt=timezone.now())
    if viewer:
        others = others.exclude(blocks__blocked=viewer).exclude(blocks_against__player=viewer)
    return [one for one in others.order_by("program_since") if one.offered_games]
