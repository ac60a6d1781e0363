"""The database tables. `Event` is the truth of a match; `Match` and `Seat` mostly cache it."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone


class Match(models.Model):
    """A match's secret, and its state as of its last event."""

    id = models.CharField(primary_key=True, max_length=16)
    secret = models.CharField(max_length=64, editable=False)
    # Raised by every change to the row, so that a write based on an old reading fails.
    revision = models.IntegerField()

    # What is not in the stream: the names at a shared screen, as a JSON list in the creator's
    # order, and the match that followed this one.
    seat_names = models.TextField(blank=True)
    rematch_id = models.CharField(max_length=16, blank=True)
    # Nor are the players' secret `Plan`s or the clocks' `Timing`, both JSON.
    plans = models.TextField(blank=True, editable=False)
    timing = models.TextField(blank=True)
    # A `ResultRuling` as JSON, if there has been one. It is a cache of the tournament's rulings.
    ruling = models.TextField(blank=True, db_default="", editable=False)
    # In milliseconds of service time (store/service_time.py).
    clock_due = models.BigIntegerField(null=True)
    # When the oldest change was made that has not been passed on to the followers as `News`.
    undispatched_since = models.DateTimeField(null=True)

    game = models.CharField(max_length=40)
    visibility = models.CharField(max_length=10)
    creator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="created_matches"
    )
    created_at = models.DateTimeField()
    turn_seconds = models.IntegerField(null=True)
    rated = models.BooleanField(default=False)

    status = models.CharField(max_length=10)
    version = models.IntegerField()
    link = models.CharField(max_length=64)
    snapshot = models.TextField(editable=False)
    # Bit n is set while seat n is waited on.
    waiting = models.IntegerField()
    # Its place in the bots' queue. A worker that takes it puts the time off for a moment.
    bot_due_at = models.DateTimeField(null=True)
    bot_queue = models.CharField(max_length=10, db_default="bots")
    is_person_waiting = models.BooleanField(db_default=False)
    # Whose share of the workers its bots use: its tournament's, or else its creator's.
    owner = models.CharField(max_length=40, db_default="")
    updated_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "matches"
        # None may hold a column that every move changes, or each move would write to them all.
        indexes = (
            models.Index(fields=["-created_at", "-id"], name="match_newest"),
            models.Index(fields=["status", "-created_at", "-id"], name="match_by_status"),
            models.Index(fields=["rematch_id"], name="match_by_rematch"),
            models.Index(
                fields=["bot_due_at"], name="match_bot_due", condition=Q(bot_due_at__isnull=False)
            ),
            models.Index(
                fields=["clock_due"], name="match_clock_due", condition=Q(clock_due__isnull=False)
            ),
            models.Index(
                fields=["undispatched_since"],
                name="match_undispatched",
                condition=Q(undispatched_since__isnull=False),
            ),
        )

    def __str__(self) -> str:
        return self.id


class Seat(models.Model):
    """Who sits where, so that a player's matches can be found."""

    pk = models.CompositePrimaryKey("match", "number")
    match = models.ForeignKey(Match, models.PROTECT, related_name="seats", db_index=False)
    number = models.IntegerField()
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats"
    )
    bot = models.CharField(max_length=20, blank=True)
    status = models.CharField(max_length=10)
    # True while the match may still want something of this seat's player.
    is_live = models.BooleanField()

    class Meta:
        indexes = (models.Index(fields=["player"], name="seat_live", condition=Q(is_live=True)),)

    def __str__(self) -> str:
        return f"{self.match_id} seat {self.number}"


class Event(models.Model):
    """One event of a match's stream. A trigger refuses any change to a row once it is written."""

    pk = models.CompositePrimaryKey("match", "seq")
    match = models.ForeignKey(Match, models.PROTECT, related_name="events", db_index=False)
    seq = models.IntegerField()
    type = models.CharField(max_length=40)
    seat = models.IntegerField(null=True)
    # Both are text, so that the database cannot respell what the link covers.
    data = models.TextField()
    at = models.CharField(max_length=24)
    link = models.CharField(max_length=64)
    # On a request's first event: what it asked and was told, so that a retry is known as one.
    receipt = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.match_id} event {self.seq}"


class News(models.Model):
    """A match that one follower has yet to handle (store/followers.py).

    A match may have several rows, so that adding one never waits for a follower at work.
    """

    follower = models.CharField(max_length=40)
    match = models.ForeignKey(Match, models.PROTECT, related_name="+")
    # In the future after a failure.
    due_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "news"
        indexes = (models.Index(fields=["follower", "due_at"], name="news_due"),)

    def __str__(self) -> str:
        return f"{self.match_id} for {self.follower}"


class Invitation(models.Model):
    """A seat that was offered to a mail address. Events hold no address, so it is kept here."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="invitations")
    seat = models.IntegerField()
    address = models.EmailField(db_index=True)
    is_open = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.match_id} seat {self.seat}"


class Uptime(models.Model):
    """The one row that says when the service was last awake, and how long it has slept in all."""

    seen_at = models.BigIntegerField()
    lost = models.BigIntegerField()

    def __str__(self) -> str:
        return "Uptime"


class BotQueue(models.Model):
    """When a worker last played a turn from a queue, which tells a long queue from a dead one."""

    name = models.CharField(primary_key=True, max_length=10)
    served_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Message(models.Model):
    """A line of talk in a match. It is not an event, so it can be deleted."""

    # The time in microseconds: a counter would show outsiders that a team had spoken.
    id = models.BigIntegerField(primary_key=True)
    match = models.ForeignKey(Match, models.PROTECT, related_name="messages")
    # A bot's line has no player, but a level and a seat.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="messages"
    )
    bot = models.CharField(max_length=10, blank=True, db_default="")
    bot_seat = models.IntegerField(null=True)
    # On a bot's answer: what it has agreed to do, in its title's own form.
    request = models.TextField(blank=True, db_default="", editable=False)
    # The side that may read it, or null for everyone.
    side = models.IntegerField(null=True)
    text = models.TextField()
    created_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Message {self.id}"


class Mute(models.Model):
    """One player no longer sees another's talk."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="mutes")
    muted = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "muted"], name="mute_once"),)

    def __str__(self) -> str:
        return f"Mute {self.pk}"
