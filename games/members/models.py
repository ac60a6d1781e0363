"""The table of invitations to the site."""

import secrets
from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.utils import timezone

from accounts.models import Player

LIFETIME = timedelta(days=30)
# The first word of the topic of an invitation's mail.
TOPIC = "membership"


def new_key() -> str:
    return secrets.token_hex(24)


class SiteInvitation(models.Model):
    """An organiser's invitation to one address. Deleting the row revokes it."""

    address = models.EmailField(unique=True)
    # As the organiser wrote it. The new member chooses their own.
    name = models.CharField(max_length=100, blank=True)
    # The secret in its link. Sending it again keeps the key, so that either mail works.
    key = models.CharField(max_length=48, unique=True, default=new_key)
    inviter = models.ForeignKey(Player, models.CASCADE, related_name="site_invitations")
    sent_at = models.DateTimeField(default=timezone.now)
    # Whoever has taken the address, by this invitation or in any other way.
    member = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")

    class Meta:
        verbose_name = "invitation"

    def __str__(self) -> str:
        return f"Invitation {self.pk}"

    @classmethod
    def waiting(cls) -> models.QuerySet["SiteInvitation"]:
        """Those that can still be accepted."""
        return cls.objects.filter(member=None, sent_at__gt=timezone.now() - LIFETIME)

    @property
    def expires_at(self) -> datetime:
        return self.sent_at + LIFETIME

    @property
    def topic(self) -> str:
        return f"{TOPIC} {self.pk}"


def note_joining(instance: Any, **_: object) -> None:
    """Use up the invitation of an address that has just been verified."""
    if instance.verified:
        SiteInvitation.objects.filter(address=instance.email).update(member=instance.user_id)
