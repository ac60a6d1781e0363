"""The database models. Standings are not stored: they are worked out from matches and rulings."""

import secrets
from enum import StrEnum

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.common.append_only import AppendOnly
from games.engine.contract.events import Clock
from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import STANDARD, Variant
from games.engine.refusals import BadInput
from games.matches.models import Match
from games.notices.webhooks.models import Webhook
from games.titles import TITLES
from games.variants.selectors import find_variant, is_worth_naming

DAY = 86_400
MAX_ROUND_SECONDS, MAX_HOLIDAY_DAYS = 180 * DAY, 30
RULINGS = AppendOnly("tournaments_ruling", "ruling", ("id",))


def new_seed() -> str:
    return secrets.token_hex(8)


def table_name(round_number: int, number: int, leg: int) -> str:
    """Return a table's name, such as "Round 2, table 5"."""
    return f"Round {round_number}, table {number}" + (f", match {leg}" if leg else "")


class Tournament(models.Model):
    """A tournament and its settings. Players cannot see it until it is announced."""

    class Format(models.TextChoices):
        SWISS = "swiss"
        LEAGUE = "league"
        KNOCKOUT = "knockout"

    class Status(models.TextChoices):
        OPEN = "open"
        RUNNING = "running"
        FINISHED = "finished"
        # Nobody sees it, and a job is removing it.
        DELETED = "deleted"

    class Repeat(models.TextChoices):
        NEVER = "", "Never"
        DAILY = "daily", "Every day"
        WEEKLY = "weekly", "Every week"
        FORTNIGHTLY = "fortnightly", "Every two weeks"
        MONTHLY = "monthly", "Every month"
        ON_START = "on-start", "Whenever the last one starts"

    # Every field but these is a setting, which a copy carries over. A copy shares `webhook` too.
    STATE = (
        *("id", "organiser", "seed", "status", "created_at", "announced_at"),
        *("latest_in_series", "series_start", "unattended", "webhook"),
    )

    name = models.CharField(max_length=100)
    about = models.TextField(max_length=2000, blank=True)
    game = models.CharField(max_length=40)
    # The id of a built-in or saved variant.
    variant = models.CharField(max_length=40, default=STANDARD)
    format = models.CharField(max_length=10, choices=Format, default=Format.SWISS)
    round_count = models.IntegerField("rounds", default=4)
    turn_seconds = models.IntegerField("time for a turn", null=True, blank=True)
    bank_seconds = models.IntegerField("spare time (bank)", default=0)
    round_seconds = models.IntegerField("time for a round", default=30 * DAY)
    holiday_days = models.IntegerField("holiday allowance", default=7)
    all_at_once = models.BooleanField("start all of a league at once", default=True)
    open_signups = models.BooleanField("open sign-ups", default=False)
    auto_advance = models.BooleanField(default=False)
    signups_open_at = models.DateTimeField("sign-ups open", null=True, blank=True)
    starts_at = models.DateTimeField("start time", null=True, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    places = models.IntegerField(null=True, blank=True)
    starts_when_full = models.BooleanField("start as soon as it is full", default=True)
    # Only the latest event of a series has this. It is handed on when the next is made.
    repeat = models.CharField(max_length=12, choices=Repeat, default=Repeat.NEVER, blank=True)

    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    seed = models.CharField(max_length=16, default=new_seed, editable=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)
    announced_at = models.DateTimeField(null=True)
    latest_in_series = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # In an event that a series made, the time that it counts from. A short month then shifts
    # no later date.
    series_start = models.DateTimeField(null=True)
    # How many events in a row before this one had nobody confirmed.
    unattended = models.IntegerField(default=0)
    # The club's channel, to which rounds and results are posted.
    webhook = models.ForeignKey(Webhook, models.SET_NULL, null=True, related_name="tournaments")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def path(self) -> str:
        """Its page, for a worker: `reverse` would load every page."""
        return f"/tournaments/{self.pk}/"

    @property
    def title(self) -> AnyTitle:
        return TITLES[self.game]

    @property
    def played_variant(self) -> Variant:
        return find_variant(self.title, self.variant)

    @property
    def names_its_variant(self) -> bool:
        return is_worth_naming(self.title, self.variant)

    @property
    def game_in_words(self) -> str:
        return self.title.name_with(self.variant)

    def get_variant_display(self) -> str:
        try:
            return self.played_variant.name
        except BadInput:
            # A form describes its settings before it has checked them.
            return self.variant

    @property
    def clock(self) -> Clock | None:
        return Clock(self.turn_seconds, self.bank_seconds) if self.turn_seconds else None

    @property
    def is_knockout(self) -> bool:
        return self.format == self.Format.KNOCKOUT

    @property
    def is_league(self) -> bool:
        return self.format == self.Format.LEAGUE

    @property
    def plays_all_at_once(self) -> bool:
        return self.is_league and self.all_at_once

    @property
    def published_rounds(self) -> models.QuerySet["Round"]:
        return self.rounds.exclude(status=Round.Status.DRAFT)

    @property
    def signups_are_to_come(self) -> bool:
        is_later = self.signups_open_at is not None and self.signups_open_at > timezone.now()
        return is_later and self.open_signups and self.status == self.Status.OPEN

    @property
    def is_in_series(self) -> bool:
        return bool(self.repeat or self.latest_in_series_id or self.series_start)

    @classmethod
    def setting_names(cls) -> list[str]:
        """Name the fields that an organiser sets."""
        return [field.name for field in cls._meta.fields if field.name not in cls.STATE]


class Entrant(models.Model):
    """Someone in a tournament: a bot, a player, or an address that has no account yet."""

    class Status(StrEnum):
        """Worked out from `is_withdrawn` and the rulings in force, and never stored."""

        ACTIVE = "active"
        WITHDRAWN = "withdrawn"
        DISQUALIFIED = "disqualified"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    name = models.CharField(max_length=120)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="entries"
    )
    address = models.EmailField(blank=True, db_index=True)
    bot = models.CharField(max_length=20, blank=True)
    is_invited = models.BooleanField(default=False)
    is_confirmed = models.BooleanField(default=False)
    is_withdrawn = models.BooleanField(default=False)
    # The player's account was made for this entry, and took its name.
    made_account = models.BooleanField(default=False, db_default=False)

    class Meta:
        ordering = ("id",)
        constraints = (
            models.UniqueConstraint(fields=["tournament", "player"], name="player_enters_once"),
            models.UniqueConstraint(
                fields=["tournament", "address"],
                condition=~Q(address=""),
                name="address_enters_once",
            ),
        )

    def __str__(self) -> str:
        return self.name


class RemovedEntrant(models.Model):
    """Someone who was removed before the start, kept so that the audit trail can name them."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="removed_entrants")
    name = models.CharField(max_length=120)
    # By these, their name is found and erased if they delete their account.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    address = models.EmailField(blank=True, db_index=True)

    def __str__(self) -> str:
        return self.name


class Round(models.Model):
    """A round, which is a draft until published. `seating` lists each table's entrants by seat."""

    class Status(models.TextChoices):
        DRAFT = "draft"
        RUNNING = "running"
        FINISHED = "finished"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.IntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    seating = models.JSONField()
    # The field or the results have changed since this draft was drawn.
    is_stale = models.BooleanField(default=False)

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=["tournament", "number"], name="round_once"),)

    def __str__(self) -> str:
        return f"Round {self.number}"


class Table(models.Model):
    """One match of a published round. In a knockout, several can share a `number`."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.IntegerField()
    # From 1 if the same entrants play more than once, and otherwise 0.
    leg = models.IntegerField(default=0)
    seats = models.JSONField()
    # Null only until the match has been made.
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="table")
    # In milliseconds of service time; null once it has been dealt with.
    due = models.BigIntegerField(null=True)
    nudged_at = models.DateTimeField(null=True)
    # When its result was posted to the club's channel, or passed over.
    posted_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ("id",)
        constraints = (
            models.UniqueConstraint(fields=["round", "number", "leg"], name="table_once"),
        )
        indexes = (models.Index(fields=["due"], name="table_due", condition=Q(due__isnull=False)),)

    def __str__(self) -> str:
        return table_name(self.round.number, self.number, self.leg)


class Ruling(models.Model):
    """An organiser's decision. A trigger refuses any change, so only another ruling can undo it."""

    class Kind(models.TextChoices):
        RESULT = "result"
        PENALTY = "penalty"
        DISQUALIFICATION = "disqualification"
        UNDOING = "undoing"

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="rulings")
    kind = models.CharField(max_length=20, choices=Kind)
    # The latest round that had been published.
    round_number = models.IntegerField()
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="rulings")
    places = models.JSONField(default=list)
    entrant = models.ForeignKey(Entrant, models.PROTECT, null=True, related_name="rulings")
    points = models.DecimalField(max_digits=5, decimal_places=2, default=0)
    undoes = models.OneToOneField("self", models.PROTECT, null=True, related_name="undoing")
    reason = models.CharField(max_length=500)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        return f"Ruling {self.pk}"


class Act(models.Model):
    """An entry in the audit trail. Its text names entrants as `{id}`, so that it holds no name."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="acts")
    # Null if the service did it, or someone with no account.
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    text = models.TextField()

    def __str__(self) -> str:
        return f"Act {self.pk}"


class Job(models.Model):
    """Slow work that a tournament has yet to do. Its last step deletes the row."""

    class Kind(models.TextChoices):
        INVITE = "invite", "Writing invitations"
        MAIL_TERMS = "mail-terms", "Telling the entrants what has changed"
        START = "start", "Starting the tournament"
        DRAW = "draw", "Drawing"
        SET_TABLES = "set-tables", "Setting up the rounds"
        GIVE_ACCOUNTS = "give-accounts", "Making accounts"
        MAIL_ROUND = "mail-round", "Writing to the entrants"
        START_MATCHES = "start-matches", "Starting matches"
        NUDGE = "nudge", "Nudging tables"
        EXTEND = "extend", "Extending clocks"
        ADJUDICATE = "adjudicate", "Handing tables to stand-ins"
        APPLY_DEADLINES = "apply-deadlines", "Handing overdue tables to stand-ins"
        ADVANCE = "advance", "Advancing the tournament"
        RANK = "rank", "Ranking the entrants"
        MAIL_RANKS = "mail-ranks", "Writing the final ranks to the entrants"
        CALL_OFF = "call-off", "Telling the entrants that it is off"
        DELETE = "delete", "Deleting the tournament"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="jobs")
    kind = models.CharField(max_length=20, choices=Kind)
    # What to work through, and what applies to all of it. Neither holds a name or an address.
    items = models.JSONField()
    arguments = models.JSONField(default=dict)
    done = models.IntegerField(default=0)
    total = models.IntegerField()
    # When a worker may next take a step; null if it was refused, and is kept only to say why.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    failures = models.IntegerField(default=0)
    # Why its latest step failed.
    failure = models.TextField(blank=True)

    # How many items the step in hand takes. It is not stored.
    step_size = 1

    class Meta:
        ordering = ("id",)

    def __str__(self) -> str:
        progress = f": {self.done:,} of {self.total:,}" if self.total > 1 else ""
        return self.get_kind_display() + progress

    @property
    def waits_for_organiser(self) -> bool:
        """Say whether this is automatic advancing that was set aside on purpose."""
        return self.kind == self.Kind.ADVANCE and self.due_at is None

    @property
    def is_at_last_step(self) -> bool:
        return self.done + self.step_size >= self.total


class Ladder(models.Model):
    """A title's lock for ratings: the row that is locked while they are changed."""

    game = models.CharField(max_length=40, primary_key=True)
    # Raised by every change, so that ratings worked out from an old reading are not stored.
    revision = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return self.game


class Rating(models.Model):
    """A player's rating after one match. These are caches, which `spyhop rebuild` makes again."""

    game = models.CharField(max_length=40)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="ratings")
    match = models.ForeignKey(Match, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    # Their count of rated matches of this title, this one included.
    played = models.IntegerField()
    mu = models.FloatField()
    sigma = models.FloatField()
    shown = models.FloatField()
    is_latest = models.BooleanField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["player", "game", "played"], name="rated_once"),
        )
        indexes = (
            models.Index(fields=["game", "at"], name="rating_since"),
            models.Index(fields=["game", "-shown"], name="leaders", condition=Q(is_latest=True)),
        )

    def __str__(self) -> str:
        return f"Rating {self.pk}"
