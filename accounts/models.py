"""Players and their credentials. Verified addresses are django-allauth's `EmailAddress` rows."""

from datetime import UTC, datetime
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractBaseUser, PermissionsMixin, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from accounts.names import MAX_NAME, labelled, name_key, normalise_name, validate_name
from accounts.rights import Rights
from accounts.scopes import Scope

NOTICES = {"each": "Each notice", "digest": "A daily digest", "none": "None"}
NOTIFY_BY = {
    "both": "Push, and mail if I do not open it",
    "push": "Push only",
    "mail": "Mail only",
}

# The `suspended_until` of a suspension that has no end.
NEVER = datetime(9000, 1, 1, tzinfo=UTC)
MAX_REASON = 500


class PlayerManager(UserManager["Player"]):
    use_in_migrations = False

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=name_key(username or ""))


class Player(AbstractBaseUser, PermissionsMixin):
    """Someone who plays. Events refer to players by id, so a player is blanked, never deleted."""

    username = models.CharField(
        "name", max_length=MAX_NAME, unique=True, validators=[validate_name]
    )
    # Case folding can lengthen a name, and databases fold differently, so the key is stored.
    name_key = models.CharField(max_length=3 * MAX_NAME, unique=True, editable=False)
    email = models.EmailField(blank=True)
    birth_date = models.DateField(
        null=True, blank=True, help_text="Used for youngest-first seating, and never shown."
    )
    time_zone = models.CharField(max_length=64, default="UTC")
    # False while the zone is only the default or a guess, which a browser's zone replaces.
    has_own_time_zone = models.BooleanField(default=False, editable=False)
    notices = models.CharField("mail", max_length=10, choices=NOTICES, default="each")
    notify_by = models.CharField(
        "tell me by", max_length=10, choices=NOTIFY_BY, default="both", db_default="both"
    )
    quiet_from = models.TimeField("quiet hours from", null=True, blank=True)
    quiet_until = models.TimeField("quiet hours until", null=True, blank=True)
    early_notices = models.BooleanField("mail me as soon as I can send a turn ahead", default=False)
    receipts = models.BooleanField("answer each move that I send by mail", default=True)
    # The end of the latest holiday, kept here so that a move needs no further query.
    away_until = models.DateTimeField(null=True, editable=False)
    # The end of the latest suspension, kept here for the same reason.
    suspended_until = models.DateTimeField(null=True, editable=False, db_index=True)
    # When it was marked as a program. Ratings are worked out from this, so it outlasts deletion.
    program_since = models.DateTimeField(null=True, editable=False)
    # The titles for which the lobby offers the program, and about when it last polled its inbox.
    offered_games = models.JSONField(default=list, db_default=[], editable=False)
    polled_at = models.DateTimeField(null=True, editable=False, db_index=True)
    is_guest = models.BooleanField(
        "guest",
        default=False,
        help_text="Has no verified address, so only a browser remembers them.",
    )
    is_staff = models.BooleanField("staff", default=False)
    is_organiser = models.BooleanField(
        "organiser", default=False, help_text="Can run tournaments of their own in the admin."
    )
    is_active = models.BooleanField("active", default=True)
    date_joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    @property
    def can_organise(self) -> bool:
        return self.is_active and (self.is_staff or self.is_organiser)

    @property
    def is_suspended(self) -> bool:
        return self.suspended_until is not None and self.suspended_until > timezone.now()

    @property
    def is_program(self) -> bool:
        return self.program_since is not None

    @property
    def labelled_name(self) -> str:
        return labelled(self.username, is_program=self.is_program)

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username = normalise_name(self.username)
        self.name_key = name_key(self.username)
        # Django notes this in `set_password`, which every form for a new password calls.
        if self._password is not None and self.pk:  # type: ignore[attr-defined]
            self.forget_codes()
        super().save(*args, **kwargs)

    def forget_codes(self) -> None:
        """Remove the mailed codes that name this player or their address."""
        MailedCode.objects.filter(models.Q(player=self) | models.Q(address=self.email)).delete()

    def clean(self) -> None:
        super().clean()
        if Player.objects.filter(name_key=name_key(self.username)).exclude(pk=self.pk).exists():
            raise ValidationError({"username": "Another player already has this name."})


class Holiday(models.Model):
    """A stretch of time in which a player's slow clocks stand still."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="holidays")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Holiday {self.pk}"


class Suspension(models.Model):
    """A stretch of time in which staff keep a player off the site."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="suspensions")
    reason = models.CharField(max_length=MAX_REASON)
    starts_at = models.DateTimeField(default=timezone.now)
    # Lifting or replacing the suspension moves this to that moment.
    ends_at = models.DateTimeField()
    suspended_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    ended_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Suspension {self.pk}"

    @property
    def is_in_force(self) -> bool:
        return self.ends_at > timezone.now()

    @property
    def end(self) -> datetime | None:
        """When it ends, or None if it has no end."""
        return None if self.ends_at == NEVER else self.ends_at


class Block(models.Model):
    """One player keeps another out of their matches, and no longer sees their talk."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="blocks_against")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["player", "blocked"], name="block_once"),)

    def __str__(self) -> str:
        return f"Block {self.pk}"


class Token(models.Model):
    """An API token. Only its hash is kept; deleting the row revokes it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    label = models.CharField(max_length=60, blank=True)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    # A `Scope`, or null for all that the player can do.
    scopes = models.PositiveSmallIntegerField(null=True, editable=False)
    # A match's id, if the token is for that match alone.
    match = models.CharField(max_length=32, blank=True, db_default="", default="", editable=False)
    expires_at = models.DateTimeField(null=True, editable=False)
    last_used_at = models.DateTimeField(null=True, editable=False)

    def __str__(self) -> str:
        return self.label or f"Token {self.pk}"

    @property
    def rights(self) -> Rights:
        scopes = None if self.scopes is None else Scope(self.scopes)
        return Rights(scopes, self.match or None, self.expires_at)


class SignInLink(models.Model):
    """A link that signs a player in once. Only its hash is kept."""

    # With no player, the link makes the site's first admin.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Sign-in link {self.pk}"


class Purpose(models.TextChoices):
    """What a mailed code is for."""

    SIGN_UP = "sign-up"
    SIGN_IN = "sign-in"
    RESET = "reset"
    NEW_ADDRESS = "new-address"


class MailedCode(models.Model):
    """A code that was mailed, and the change that waits for it. Only the code's hash is kept."""

    # A value in the session of the browser that asked, which alone can use the code.
    browser = models.CharField(max_length=64, db_index=True)
    purpose = models.CharField(max_length=12, choices=Purpose)
    address = models.EmailField(db_index=True)
    digest = models.CharField(max_length=64)
    tries_left = models.IntegerField()
    sent_at = models.DateTimeField(default=timezone.now)
    # A reset's code has been typed, and the new password has not.
    is_confirmed = models.BooleanField(default=False)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    # A sign-up's name, and the hash of its password.
    name = models.CharField(max_length=MAX_NAME, blank=True)
    name_key = models.CharField(max_length=3 * MAX_NAME, blank=True, db_index=True)
    password = models.CharField(max_length=128, blank=True)
    # The browser that sent the form. Signing in elsewhere copies a sign-up to another `browser`.
    first_browser = models.CharField(max_length=64)

    class Meta:
        ordering = ("-pk",)

    def __str__(self) -> str:
        return f"Mailed code {self.pk}"


class CacheEntry(models.Model):
    """The table of Django's database cache, where the limits on signing in are counted.

    As a model it is made by a migration and held in backups, with no `createcachetable`.
    """

    cache_key = models.CharField(max_length=255, primary_key=True)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.cache_key
