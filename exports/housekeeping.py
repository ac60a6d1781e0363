"""The clean-up of hosted pictures."""

from datetime import datetime

from exports import hosted_pictures
from games.common.housekeeping import clean_ups


@clean_ups.register("pictures")
def delete_pictures(now: datetime) -> None:
    hosted_pictures.purge()
