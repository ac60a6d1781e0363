"""Mail's database tables. What is due to go out, or waiting to be read, is a row."""

from collections.abc import Sequence

import msgspec
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.mail.composing.parts import Answer
from games.mail.parsing.statuses import Fault
from games.matches.models import Match

# The topic of the answers to fresh mail, which is mail that replies to none of ours.
FRESH_MAIL = "fresh mail"


class Thread(models.Model):
    """All the mail to one address about one match, or else about a `topic`."""

    match = models.ForeignKey(
        Match, models.PROTECT, null=True, related_name="threads", db_index=False
    )
    topic = models.CharField(max_length=40, blank=True)
    address = models.EmailField(db_index=True)
    subject = models.CharField(max_length=200)
    first_id = models.CharField(max_length=255, blank=True)
    last_id = models.CharField(max_length=255, blank=True)
    last_sent_at = models.DateTimeField(null=True)
    # The match's version after the player's last move, while that move was made by mail.
    by_mail_at = models.IntegerField(null=True)
    # The match's version before the first move that got no receipt, until a mail has told of it.
    untold_after = models.IntegerField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["match", "address"], name="one_thread"),
            models.UniqueConstraint(
                fields=["topic", "address"], condition=Q(match=None), name="one_topic"
            ),
        )

    def __str__(self) -> str:
        return f"Thread {self.pk}"


class ReplyToken(models.Model):
    """The token of a reply address, which names one seat's decision. It is a secret."""

    class Purpose(models.TextChoices):
        PLAY = "play"
        AHEAD = "ahead"
        RESIGN = "resign"
        DIGEST = "digest"
        # These are for answers to fresh mail.
        NEW_MATCH = "new-match"
        MENU = "menu"

    token = models.CharField(max_length=32, unique=True)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="reply_tokens")
    purpose = models.CharField(max_length=10, choices=Purpose)
    # Empty before the start.
    decision = models.CharField(max_length=10, blank=True)
    version = models.IntegerField()
    # The moves that the mail gave numbers to. For `MENU` they are matches' ids, and for
    # `NEW_MATCH` a `ProposedMatch`.
    choices = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)
    # When its new match was confirmed or turned down.
    used_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "mail_ticket"

    def __str__(self) -> str:
        return f"Reply token {self.pk}"


class Letter(models.Model):
    """An outgoing mail. Its text is composed when it is sent, to show the latest position."""

    class Kind(models.TextChoices):
        NOTICE = "notice"
        REMINDER = "reminder"
        INVITATION = "invitation"
        ANNOUNCEMENT = "announcement"
        # These three answer a mail: with moves played, with anything else done, or with neither.
        RECEIPT = "receipt"
        ANSWER = "answer"
        CORRECTION = "correction"
        # Anyone could have caused this answer, by forging a fresh mail.
        FRESH_ANSWER = "fresh-answer"

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="letters")
    kind = models.CharField(max_length=12, choices=Kind)
    # For a notice about a match, its `Recipient.key`.
    notice_key = models.CharField(max_length=60, blank=True)
    # For an answer or an announcement, its words as JSON.
    answer = models.TextField(blank=True)
    answers = models.ForeignKey(ReplyToken, models.CASCADE, null=True, related_name="+")
    # It asked what a reply meant, and the reply to it played a move.
    is_accepted = models.BooleanField(default=False)

    created_at = models.DateTimeField(default=timezone.now)
    # It may go from `ready_at`, and no preference holds it past `latest_at`.
    ready_at = models.DateTimeField(default=timezone.now)
    latest_at = models.DateTimeField(null=True)
    # When to look at it next; null once it has gone or been given up.
    due_at = models.DateTimeField(null=True, default=timezone.now)
    sent_at = models.DateTimeField(null=True, db_index=True)
    attempts = models.IntegerField(default=0)
    # Why it last failed. Both are emptied when a server takes it.
    error = models.CharField(max_length=200, blank=True)
    fault = models.CharField(
        max_length=12, blank=True, choices=[(one.value, one.name.title()) for one in Fault]
    )
    # How often it has come back after a server took it.
    bounces = models.IntegerField(default=0)

    reply_token = models.ForeignKey(ReplyToken, models.CASCADE, null=True, related_name="letters")
    message_id = models.CharField(max_length=255, blank=True, db_index=True)
    # Some providers put an id of their own in place of ours.
    provider_id = models.CharField(max_length=255, blank=True, db_index=True)

    class Meta:
        verbose_name = verbose_name_plural = "outgoing mail"
        indexes = (
            models.Index(fields=["due_at"], name="letter_due", condition=Q(due_at__isnull=False)),
        )

    def __str__(self) -> str:
        return f"Letter {self.pk}"

    @classmethod
    def rows(cls, letters: Sequence["Letter"]) -> models.QuerySet["Letter"]:
        """Select the rows of some letters, to update them together."""
        return cls.objects.filter(id__in=[letter.pk for letter in letters])

    @property
    def is_answer(self) -> bool:
        return self.kind in ANSWER_KINDS

    def read_answer(self) -> Answer:
        """Decode `answer`, which must not be an announcement's. A notice has an empty one."""
        return msgspec.json.decode(self.answer or "{}", type=Answer)


ANSWER_KINDS = (
    Letter.Kind.RECEIPT,
    Letter.Kind.ANSWER,
    Letter.Kind.CORRECTION,
    Letter.Kind.FRESH_ANSWER,
)


class Incoming(models.Model):
    """An incoming mail, as it was received. `raw` and `token` are secrets, and are purged."""

    class Outcome(models.TextChoices):
        WAITING = "waiting", "Waiting"
        READ = "read", "Read"
        AUTOMATIC = "automatic", "Ignored: automatic"
        BOUNCE = "bounce", "Bounce: mail stopped"
        RETURNED = "returned", "Bounce: mail not stopped"
        STRAY = "stray", "Ignored: answers no mail of ours"
        WRONG_SENDER = "wrong-sender", "Ignored: not from the player"
        SUSPENDED = "suspended", "Ignored: the player is suspended"
        FAILED = "failed", "Could not be read"

    # The same for every copy of one mail, whichever way it came.
    key = models.CharField(max_length=64, unique=True)
    way = models.CharField(max_length=10)
    sender = models.CharField(max_length=254, blank=True, db_index=True)
    has_null_sender = models.BooleanField(default=False)
    # It was sent to `SPYHOP_REPLY_TO`, with no token.
    is_to_bare_address = models.BooleanField(default=False)
    token = models.CharField(max_length=64, blank=True)
    raw = models.BinaryField()
    received_at = models.DateTimeField(default=timezone.now, db_index=True)
    outcome = models.CharField(max_length=12, choices=Outcome, default=Outcome.WAITING)

    class Meta:
        verbose_name = verbose_name_plural = "incoming mail"
        indexes = (
            models.Index(fields=["id"], name="incoming_waiting", condition=Q(outcome="waiting")),
        )

    def __str__(self) -> str:
        return f"Mail {self.pk}"


class Suppression(models.Model):
    """Why an address is not written to. It is kept by hash, so that it can outlive an account."""

    digest = models.CharField(max_length=64, primary_key=True)
    refuses_invitations = models.BooleanField(default=False)
    stopped_at = models.DateTimeField(null=True)
    stopped_why = models.CharField(max_length=200, blank=True)
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        db_table = "mail_block"

    def __str__(self) -> str:
        return f"Suppression {self.digest[:8]}"


class Mailbox(models.Model):
    """How far an IMAP folder has been read."""

    # The account, the folder and its UIDVALIDITY, hashed.
    name = models.CharField(max_length=64, primary_key=True)
    last_uid = models.BigIntegerField()
    # The mails up to `last_uid` that have yet to be stored.
    missed_uids = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Mailbox {self.name[:8]}"
