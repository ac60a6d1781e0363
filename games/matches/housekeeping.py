"""The clean-up of old talk. Matches and their events are never deleted."""

from datetime import datetime

from games.common.batches import delete_in_batches
from games.common.housekeeping import YEAR, clean_ups
from games.engine.contract.statuses import ENDED
from games.matches.models import Message


@clean_ups.register("talk")
def delete_talk(now: datetime) -> None:
    delete_in_batches(
        Message.objects.filter(match__status__in=ENDED, match__updated_at__lt=now - YEAR)
    )
