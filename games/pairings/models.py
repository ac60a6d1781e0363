"""A table's request for a seat, from its short code to its token."""

import uuid

from django.conf import settings
from django.db import models

from accounts.models import Token
from games.matches.models import Match


class Pairing(models.Model):
    """It waits until it has a `player`, and the table then collects its `token`.

    Only hashes of its two codes are kept, and each is erased when it is spent.
    """

    # The same in all the pairings of one table.
    table = models.UUIDField(default=uuid.uuid4, db_index=True)
    device_digest = models.CharField(max_length=64, unique=True, null=True, blank=True)
    user_digest = models.CharField(max_length=64, unique=True, null=True, blank=True)
    codes_expire_at = models.DateTimeField()
    polled_at = models.DateTimeField(null=True)
    # Known before the approval, if the table is paired already.
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="pairings")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="pairings"
    )
    approved_at = models.DateTimeField(null=True)
    # The expiry of the token that approved it, which the table's token may not outlast.
    approver_expires_at = models.DateTimeField(null=True)
    token = models.OneToOneField(Token, models.CASCADE, null=True, related_name="pairing")

    def __str__(self) -> str:
        return f"Pairing {self.pk}"
