"""Requested analyses, hints and playtests, with their results. All are safe to empty."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.matches.models import Match


class Analysis(models.Model):
    """A finished match's report, as JSON. It is empty until it has been worked out."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    report = models.TextField(blank=True)
    # Null once the report is made, or the tries are used up.
    due_at = models.DateTimeField(null=True)
    tries = models.IntegerField(default=0)
    # Until it is made: the player or address that asked, since they take turns.
    asked_by = models.CharField(max_length=50, db_default="")

    class Meta:
        verbose_name_plural = "analyses"
        indexes = (
            models.Index(fields=["due_at"], name="analysis_due", condition=Q(due_at__isnull=False)),
        )

    def __str__(self) -> str:
        return f"Analysis of {self.pk}"


class Hint(models.Model):
    """The last hint that was asked for in a match. `move` stays empty if the expert failed."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    seat = models.IntegerField()
    decision = models.CharField(max_length=16)
    move = models.CharField(max_length=100, blank=True)
    is_due = models.BooleanField()

    class Meta:
        indexes = (models.Index(fields=["is_due"], name="hint_due", condition=Q(is_due=True)),)

    def __str__(self) -> str:
        return f"Hint in {self.pk}"


class Playtest(models.Model):
    """What bots have found of one set of options at one number of seats, whoever asked."""

    # A hash of the title, its rules' version, the seats and the options.
    key = models.CharField(primary_key=True, max_length=64)
    game = models.CharField(max_length=40)
    options = models.JSONField()
    # The `SimulationTotals` so far, as JSON.
    totals = models.TextField()
    # Null once it is complete, or has failed.
    due_at = models.DateTimeField(null=True)
    has_failed = models.BooleanField(default=False)
    # Until then: the player or address that asked, since they take turns.
    asked_by = models.CharField(max_length=50, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = (
            models.Index(fields=["due_at"], name="playtest_due", condition=Q(due_at__isnull=False)),
        )

    def __str__(self) -> str:
        return f"Playtest of {self.game}"
