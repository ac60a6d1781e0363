"""Players' webhooks, and the deliveries that are queued for them or were lately made."""

import secrets
from base64 import b64encode
from datetime import datetime
from enum import StrEnum
from urllib.parse import urlsplit

from django.conf import settings
from django.db import models
from django.db.models import Q

from games.notices.models import Destination, QueuedRequest

SECRET_PREFIX = "whsec_"
# The `kind` of the deliveries that are no notice.
TEST, CLUB_POST = "test", "post"
# A shorter path would be too easy to guess from its end.
_SHORTEST_HINTED_PATH = 20


def new_secret() -> str:
    return SECRET_PREFIX + b64encode(secrets.token_bytes(32)).decode()


def new_message_id() -> str:
    return f"msg_{secrets.token_hex(16)}"


class Format(models.TextChoices):
    JSON = "json", "JSON"
    DISCORD = "discord", "Discord"
    SLACK = "slack", "Slack"
    NTFY = "ntfy", "ntfy"


CHAT_FORMATS = (Format.DISCORD, Format.SLACK, Format.NTFY)


class Webhook(Destination):
    """An address that gets a player's notices, or else the posts of an organiser's tournaments."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="webhooks")
    # Whoever knows it can post there, so only `masked_url` is ever shown.
    url = models.TextField()
    format = models.CharField(max_length=10, choices=Format)
    secret = models.CharField(max_length=60, default=new_secret)
    # It is a club's channel, which gets none of its owner's notices.
    is_for_club = models.BooleanField(default=False)
    # `error` says why it was switched off.
    is_on = models.BooleanField(default=True)
    # The tries that have failed since one last worked, and when the first of them did.
    failures = models.IntegerField(default=0)
    failing_since = models.DateTimeField(null=True)
    # Its server has asked for no more requests until then.
    paused_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Webhook {self.pk}"

    @property
    def masked_url(self) -> str:
        """The address's origin, and just enough of its end to tell it from another."""
        path = urlsplit(self.url).path
        return f"{self.service}/…{path[-4:] if len(path) >= _SHORTEST_HINTED_PATH else ''}"


class Delivery(QueuedRequest):
    """One message for one webhook. Its `content` is erased once it is sent or given up."""

    class Status(StrEnum):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"
        DROPPED = "dropped"

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    # The `webhook-id` header, which is the same on every try.
    message_id = models.CharField(max_length=40, default=new_message_id)
    # A `NoticeKind`, `TEST` or `CLUB_POST`.
    kind = models.CharField(max_length=12)
    # It was no longer true, or no longer wanted, when its time came.
    is_dropped = models.BooleanField(default=False)
    # What happened on the latest try: the HTTP status if one came, and a sentence.
    http_status = models.IntegerField(null=True)
    outcome = models.CharField(max_length=200, blank=True)

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = (
            models.Index(fields=["due_at"], name="delivery_due", condition=Q(due_at__isnull=False)),
        )

    def __str__(self) -> str:
        return f"Delivery {self.pk}"

    @property
    def status(self) -> Status:
        if self.sent_at:
            return self.Status.SENT
        if self.due_at:
            return self.Status.WAITING
        return self.Status.DROPPED if self.is_dropped else self.Status.FAILED

    @property
    def tries(self) -> int:
        return self.failures + bool(self.sent_at)

    @property
    def next_try_at(self) -> datetime | None:
        """When it is tried next, or None if it is over or a try is open."""
        if self.due_at is None or self.is_claimed:
            return None
        return max(self.due_at, self.webhook.paused_until or self.due_at)
