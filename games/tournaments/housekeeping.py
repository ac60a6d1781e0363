"""The clean-up of tournaments that were never started, and of channels that none uses."""

from datetime import datetime

from games.common.batches import delete_in_batches
from games.common.housekeeping import YEAR, clean_ups
from games.tournaments.models import Tournament
from games.tournaments.running import club_channel


@clean_ups.register("tournaments")
def delete_unstarted_tournaments(now: datetime) -> None:
    # One at a time, since a tournament takes all its entries with it.
    old = Tournament.objects.filter(status="open", created_at__lt=now - YEAR)
    delete_in_batches(old.filter(starts_at=None), 1)
    delete_in_batches(club_channel.unused())
