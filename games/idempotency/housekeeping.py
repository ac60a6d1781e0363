"""The clean-up of saved answers."""

from datetime import datetime

from games.common.batches import delete_in_batches
from games.common.housekeeping import clean_ups
from games.idempotency.models import SavedAnswer


@clean_ups.register("saved answers")
def delete_saved_answers(now: datetime) -> None:
    delete_in_batches(SavedAnswer.objects.filter(expires_at__lt=now))
