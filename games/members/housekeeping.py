"""The clean-up of old invitations."""

from datetime import datetime

from games.common.batches import delete_in_batches
from games.common.housekeeping import MONTH, clean_ups
from games.members.models import LIFETIME, SiteInvitation


@clean_ups.register("invitations to the site")
def delete_invitations(now: datetime) -> None:
    delete_in_batches(SiteInvitation.objects.filter(sent_at__lt=now - LIFETIME - 2 * MONTH))
