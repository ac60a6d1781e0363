"""Players' devices, the pushes that are queued for them, and when a player was last at a match."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.matches.models import Match
from games.notices.models import Destination, QueuedRequest


class Device(Destination):
    """One browser's push subscription."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    # A hash of the cookie that tells browsers apart.
    browser = models.CharField(max_length=64, unique=True)
    # The player's session hash. A new password or secret key changes it, and signs the browser out.
    session_hash = models.CharField(max_length=64)
    # Such as "Firefox on Android".
    label = models.CharField(max_length=60)
    endpoint = models.TextField()
    # The browser's public key and secret, in URL-safe base64.
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    # When its service last took a push, or else when it subscribed.
    working_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label


class Push(QueuedRequest):
    """One message for one device. The row stays for a while, so that mail knows it was sent.

    A match's push has no `content`, and is worded when it is sent.
    """

    device = models.ForeignKey(Device, models.CASCADE, related_name="pushes")
    is_reminder = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "pushes"
        indexes = (
            models.Index(fields=["due_at"], name="push_due", condition=Q(due_at__isnull=False)),
        )

    def __str__(self) -> str:
        return f"Push {self.pk}"


class Visit(models.Model):
    """When a player who has a device last used a match's page. No other player is shown it."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="visits")
    match = models.ForeignKey(Match, models.PROTECT, related_name="+", db_index=False)
    seen_at = models.DateTimeField()
    # When they closed or hid the page; null while it is on show.
    left_at = models.DateTimeField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "match"], name="one_visit"),)

    def __str__(self) -> str:
        return f"Visit {self.pk}"
