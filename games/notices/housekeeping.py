"""Deleting notices: some time after their match has ended, or with their owner's account."""

from datetime import datetime, timedelta

from django.db.models import Q

from accounts.models import Player
from accounts.players import addresses_of
from games.common.batches import delete_in_batches
from games.common.housekeeping import clean_ups
from games.engine.contract.statuses import ENDED
from games.notices.models import MatchNotice, TournamentNotice

_KEPT_FOR = timedelta(days=90)


@clean_ups.register("notices")
def delete_old_notices(now: datetime) -> None:
    old = MatchNotice.objects.filter(match__status__in=ENDED, match__updated_at__lt=now - _KEPT_FOR)
    # A ruling can bring a notice long after the end.
    delete_in_batches(old.filter(ready_at__lt=now - _KEPT_FOR))


def forget(player: Player) -> None:
    """Delete the notices to a player, and to their addresses."""
    theirs = Q(player=player) | Q(address__in=addresses_of(player.pk))
    MatchNotice.objects.filter(theirs).delete()
    TournamentNotice.objects.filter(theirs).delete()
