"""Players' devices, the pushes that are queued for them, and when a player was last at a match."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.matches.models import Match


class Device(models.Model):
    """One browser's push subscription."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    # A hash of the cookie that tells browsers apart.
    browser = models.CharField(max_length=64, unique=True)
    # The player's session hash. A new password or secret key changes it, and signs the browser out.
    session_hash = models.CharField(max_length=64)
    # Such as "Firefox on Android".
    label = models.CharField(max_length=60)
    endpoint = models.TextField()
    # The endpoint's origin.
    service = models.CharField(max_length=300)
    # The browser's public key and secret, in URL-safe base64.
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    created_at = models.DateTimeField(default=timezone.now)
    # When its service last took a push, or else when it subscribed.
    working_at = models.DateTimeField(default=timezone.now)
    # Why pushes fail, in words for its owner. It is cleared when one is taken.
    error = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return self.label


class Push(models.Model):
    """One message for one device. The row stays for a while, so that mail knows it was sent."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="pushes")
    # A match's push is worded when it is sent, if the notice's key is still true.
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="+")
    key = models.CharField(max_length=60, blank=True)
    is_reminder = models.BooleanField(default=False)
    # Any other has a topic, such as "tournament 7", and its `Message` as JSON.
    topic = models.CharField(max_length=40, blank=True)
    content = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    # The notice's: quiet hours do not hold it past this.
    latest_at = models.DateTimeField(null=True)
    # Null once it has been sent or given up.
    due_at = models.DateTimeField(null=True)
    # A worker is sending it. If that worker dies, it is taken up again at `due_at`.
    is_claimed = models.BooleanField(default=False)
    sent_at = models.DateTimeField(null=True)
    failures = models.IntegerField(default=0)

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
