"""The clean-up of unused codes, and of the pairings of matches that have ended."""

from datetime import datetime, timedelta

from accounts.models import Token
from games.common.batches import delete_in_batches
from games.common.housekeeping import clean_ups
from games.engine.contract.statuses import ENDED
from games.pairings.models import Pairing

# For a table that has lost its connection to learn how the match ended.
_TIME_TO_READ_RESULT = timedelta(hours=1)


@clean_ups.register("pairings")
def delete_pairings(now: datetime) -> None:
    delete_in_batches(Pairing.objects.filter(token=None, codes_expire_at__lt=now))
    ended = Token.objects.filter(
        pairing__match__status__in=ENDED, pairing__match__updated_at__lt=now - _TIME_TO_READ_RESULT
    )
    delete_in_batches(ended)
