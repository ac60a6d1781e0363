"""Reports of talk. `Suspension` and `Block` are in `accounts`, since play depends on them."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.matches.models import Match


class Report(models.Model):
    """One player's report of one line. It holds a copy, so that deleting the line hides nothing."""

    class Status(models.TextChoices):
        WAITING = "waiting", "Waiting"
        DISMISSED = "dismissed", "Dismissed"
        REMOVED = "removed", "Line removed"

    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reports")
    created_at = models.DateTimeField("reported", default=timezone.now)

    # The `Message`'s.
    message_id = models.BigIntegerField()
    match = models.ForeignKey(Match, models.PROTECT, related_name="+")
    writer = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="reports_against"
    )
    side = models.IntegerField(null=True)
    text = models.TextField()
    said_at = models.DateTimeField()

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    closed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    closed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["message_id", "reporter"], name="report_once"),
        )

    def __str__(self) -> str:
        return f"Report {self.pk}"
