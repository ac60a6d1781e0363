"""The notices that wait for their time, and the last one that each person had of each match.

The channels that send HTTP requests build their queues on the two abstract models at the end.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

import msgspec
from django.conf import settings
from django.db import models
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.matches.models import Match
from games.notices.kinds import NoticeKind

LONGEST_ORIGIN = 300


class Notice(models.Model):
    """One thing that one person should hear through one channel."""

    channel = models.CharField(max_length=30)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    # It may go from then on, if the person's preferences allow.
    ready_at = models.DateTimeField()
    # When to look at it next; null once it has been handed to its channel or dropped.
    due_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True


class MatchNotice(Notice):
    """The latest notice about a match. The row stays, so that nothing is told twice."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="+", db_index=False)
    # The `Contact`'s.
    address = models.CharField(max_length=254, db_index=True)
    # A `NoticeKind`.
    kind = models.CharField(max_length=12)
    # The `Recipient`'s key and reminders, and the match's version, when it was made.
    key = models.CharField(max_length=60, blank=True)
    reminders = models.IntegerField(default=0)
    version = models.IntegerField(default=0)
    # No delay or preference holds it past this.
    latest_at = models.DateTimeField(null=True)
    # The event that began the last turn which they left unfinished and were reminded of.
    reminded_turn = models.IntegerField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["match", "channel", "address"], name="one_notice"),
        )
        indexes = (
            models.Index(
                fields=["due_at"], name="match_notice_due", condition=Q(due_at__isnull=False)
            ),
        )

    def __str__(self) -> str:
        return f"Notice {self.pk}"


@dataclass(frozen=True)
class Announcement:
    """What a tournament, or the site, tells one person, in words that suit any channel."""

    kind: NoticeKind
    # The tournament's name.
    subject: str
    headline: str
    # Lists of lines by heading, which may be empty. They can hold what users typed.
    details: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Closing sentences, which hold nothing that users typed.
    notes: Sequence[str] = ()
    # The entrant has yet to confirm that they will play.
    is_unconfirmed: bool = False
    # The tournament's page, if it still has one.
    path: str = ""
    # Quiet hours and the digest do not hold it past this.
    latest_at: datetime | None = None
    # The slug of the title that a round is played in, for programs.
    game: str = ""


class TournamentNotice(Notice):
    """An `Announcement` to one person. The row is deleted when it is handed to its channel."""

    # The `Person`'s.
    address = models.EmailField(blank=True)
    # What it is about, such as "tournament 7".
    topic = models.CharField(max_length=40)
    content = models.TextField()

    class Meta:
        indexes = (models.Index(fields=["due_at"], name="tournament_notice_due"),)

    def __str__(self) -> str:
        return f"Notice {self.pk}"

    @property
    def announcement(self) -> Announcement:
        return msgspec.json.decode(self.content, type=Announcement)


class Destination(models.Model):
    """A URL that a player has asked us to post to. A subclass adds the foreign key `player`."""

    player: "models.ForeignKey[Player, Player]"
    # The URL's origin.
    service = models.CharField(max_length=LONGEST_ORIGIN)
    created_at = models.DateTimeField(default=timezone.now)
    # Why requests fail, in words for its owner. It is cleared when one is taken.
    error = models.CharField(max_length=200, blank=True)

    class Meta:
        abstract = True


class QueuedRequest(models.Model):
    """One message for one `Destination`, which a `Sender` posts."""

    # The match and key of the notice that it tells. It is sent only while that key is true.
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="+")
    key = models.CharField(max_length=60, blank=True)
    # Or else what it is about, such as "tournament 7".
    topic = models.CharField(max_length=40, blank=True)
    # What it says, as JSON.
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
        abstract = True

    def as_query(self) -> QuerySet[Self]:
        """Select this row, to change it without failing if it has been deleted meanwhile."""
        return type(self)._default_manager.filter(pk=self.pk)
