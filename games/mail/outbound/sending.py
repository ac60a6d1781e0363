"""Sending the letters that are due. One counts as sent only after the server has taken it.

A letter can wait in the queue for hours, so each try asks again whether its notice may still go.
"""

import contextlib
import logging
import time
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial

from django.core.mail import EmailMessage
from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.players import owner_of
from games.common.failures import is_database_outage
from games.common.pacing import paced
from games.mail import suppression
from games.mail.addresses import new_message_id
from games.mail.channel import MAIL, contact_for
from games.mail.composing.fresh_answers import write_fresh_answer
from games.mail.composing.letters import write, write_announcement, write_digest
from games.mail.models import ANSWER_KINDS, FRESH_MAIL, Letter, ReplyToken, Thread
from games.mail.outbound import failures
from games.mail.outbound.send_errors import NotSent
from games.mail.outbound.send_order import next_batch
from games.mail.outbound.transport import Transport, is_stopping
from games.matches.store.stored_match import due_bot
from games.notices import feedback, timing
from games.notices.channels import Contact
from games.notices.recipient import Recipient

log = logging.getLogger(__name__)

MAX_INVITATIONS_TO_ONE_ADDRESS = 5
_BATCH = 25
# The queue is looked at again this often, so that a new letter need not wait for a whole batch.
_REORDER_SECONDS = 1
# Renewed while the server is busy. If its worker dies, a letter is taken up again after this.
LEASE = timedelta(seconds=20)
# How long an answer waits for a bot's move, and a receipt for a run of them.
_PATIENCE_WITH_A_BOT, _PATIENCE_WITH_BOTS = timedelta(seconds=5), timedelta(seconds=30)


def send_due() -> bool:
    """Send a batch, and say whether there is reason to come back at once."""
    count, is_waiting = 0, False
    with contextlib.closing(Transport()) as server:
        try:
            for letter in paced(_batch()):
                if is_stopping():
                    return False
                is_waiting |= _process(letter, server)
                count += 1
        except failures.ServerDown:
            return False
    return is_waiting or count == _BATCH


def _batch() -> Iterator[Letter]:
    """The letters that are due, each once, in the order of the queue as it now stands."""
    taken: list[int] = []
    while len(taken) < _BATCH:
        due = _waiting().filter(due_at__lte=timezone.now()).exclude(id__in=taken)
        letters = next_batch(due, _BATCH - len(taken))
        reorder_at = time.monotonic() + _REORDER_SECONDS
        for letter in letters:
            taken.append(letter.pk)
            yield letter
            if time.monotonic() > reorder_at:
                break
        else:
            return


def _process(letter: Letter, server: Transport) -> bool:
    """Drop, postpone or send a letter. Say whether it is instead waiting for a bot."""
    try:
        if letter.thread.match_id is None:
            _process_topic_letter(letter, server)
            return False
        recipient, now = Recipient.of(letter.thread.match_id, letter.thread.address), timezone.now()
        if (contact := _contact_if_current(letter, recipient)) is None:
            _drop(letter)
        elif _waits_for_bots(letter, recipient, now):
            return True
        elif _is_unwanted_receipt(letter, recipient):
            _leave_unsent(letter)
        elif (when := _send_time(letter, recipient.player, contact)) > timezone.now():
            _unchanged(letter).update(due_at=when)
        elif _claim(letter):
            bundle = [
                (letter, recipient),
                *(_rest_of_digest(letter) if contact.wants_digest else ()),
            ]
            _send(
                bundle, *(write_digest(bundle) if bundle[1:] else write(letter, recipient)), server
            )
    # A letter that cannot be written must not hold up the others.
    except Exception as error:
        if isinstance(error, failures.ServerDown) or is_database_outage(error):
            raise
        log.exception("Letter %s cannot be written.", letter.pk)
        failures.record_compose_error(letter, error)
    return False


def _process_topic_letter(letter: Letter, server: Transport) -> None:
    player = owner_of(letter.thread.address)
    if (contact := _contact(letter, player, is_invitation=player is None)) is None:
        _drop(letter)
    elif (when := _release_time(letter, player, contact)) > timezone.now():
        _unchanged(letter).update(due_at=when)
    elif _claim(letter):
        is_fresh = letter.thread.topic == FRESH_MAIL
        written = write_fresh_answer(letter) if is_fresh else write_announcement(letter)
        _send([(letter, None)], *written, server)


def _contact_if_current(letter: Letter, recipient: Recipient) -> Contact | None:
    if not letter.is_answer and letter.notice_key != recipient.key:
        return None
    return _contact(letter, recipient.player, is_invitation=recipient.is_offered)


def _contact(letter: Letter, player: Player | None, *, is_invitation: bool) -> Contact | None:
    """How a letter's address takes it, if at all. No preference stops an answer."""
    address = letter.thread.address
    if letter.is_answer and not (player and player.is_suspended):
        return None if suppression.suppression_of(address).stopped_at else Contact(address)
    return contact_for(address, player, is_invitation=is_invitation)


def _drop(letter: Letter) -> None:
    thread = letter.thread
    with transaction.atomic():
        if thread.match_id and letter.notice_key:
            feedback.mark_dropped(MAIL.name, thread.address, thread.match_id, letter.notice_key)
        _unchanged(letter).update(due_at=None, answer="")


def _waits_for_bots(letter: Letter, recipient: Recipient, now: datetime) -> bool:
    """Say whether an answer should wait for a bot, so that it can bring the next turn too."""
    stored, since = recipient.stored, letter.created_at
    if not letter.is_answer or due_bot(stored.title, stored.state) is None:
        return False
    if letter.kind == Letter.Kind.RECEIPT and now < since + _PATIENCE_WITH_BOTS:
        since = max(since, stored.updated_at)
    return now < since + _PATIENCE_WITH_A_BOT


def _is_unwanted_receipt(letter: Letter, recipient: Recipient) -> bool:
    """Say whether `receipts off` stops a letter. One that brings a turn or a result still goes."""
    wants_none = recipient.player is not None and not recipient.player.receipts
    return wants_none and recipient.kind is None and letter.read_answer().is_routine


def _leave_unsent(receipt: Letter) -> None:
    """Drop a receipt, and have the thread's next mail tell what its moves did."""
    with transaction.atomic():
        if _unchanged(receipt).update(due_at=None, answer=""):
            thread = Thread.objects.filter(id=receipt.thread_id, untold_after=None)
            thread.update(untold_after=receipt.read_answer().since)


def _send_time(letter: Letter, player: Player | None, contact: Contact) -> datetime:
    """The first moment at which a letter about a match may go."""
    now = timezone.now()
    if letter.is_answer:
        return now
    answers = _waiting().filter(thread=letter.thread, kind__in=ANSWER_KINDS)
    if answers.filter(due_at__lte=now + failures.LONGEST_RETRY).exists():
        # The answer will show the same position, and so stand for this notice.
        return now + timedelta(seconds=1)
    if letter.kind == Letter.Kind.INVITATION:
        today = Letter.objects.filter(kind=letter.kind, sent_at__gt=now - timedelta(days=1))
        if today.filter(thread__address=contact.address).count() >= MAX_INVITATIONS_TO_ONE_ADDRESS:
            return now + timedelta(hours=1)
    return _release_time(letter, player, contact)


def _release_time(letter: Letter, player: Player | None, contact: Contact) -> datetime:
    if letter.is_answer:
        return timezone.now()
    return timing.release_time(letter.ready_at, letter.latest_at, player, contact)


def _rest_of_digest(first: Letter) -> list[tuple[Letter, Recipient]]:
    """Claim the other letters about matches that are queued for the same address."""
    address = first.thread.address
    held = _waiting().filter(thread__address=address, ready_at__lte=timezone.now())
    held = held.exclude(kind__in=ANSWER_KINDS).exclude(thread=first.thread).order_by("id")
    others = [
        (one, Recipient.of(one.thread.match_id, address))
        for one in held[: timing.LONGEST_DIGEST]
        if one.thread.match_id
    ]
    return [(one, its) for one, its in others if _contact_if_current(one, its) and _claim(one)]


def _claim(letter: Letter) -> bool:
    return bool(
        _unchanged(letter).update(due_at=timezone.now() + LEASE, attempts=F("attempts") + 1)
    )


def _send(
    bundle: Sequence[tuple[Letter, Recipient | None]],
    message: EmailMessage,
    reply_token: ReplyToken,
    server: Transport,
) -> None:
    letters = [letter for letter, _ in bundle]
    message_id = _assign_message_id(letters, reply_token)
    message.extra_headers["Message-ID"] = f"<{message_id}>"
    try:
        provider_id = server.send(message, meanwhile=partial(_renew_lease, letters))
    except NotSent as error:
        failures.record_refusal(letters, error)
        return
    with transaction.atomic():
        for letter, its_recipient in bundle:
            _record_sent(
                letter, its_recipient, "" if bundle[1:] else _seen_id(message_id, provider_id)
            )
        done = {"sent_at": timezone.now(), "due_at": None, "error": "", "fault": ""}
        Letter.rows(letters).update(provider_id=provider_id, **done)


def _renew_lease(letters: Sequence[Letter]) -> None:
    try:
        Letter.rows(letters).exclude(due_at=None).update(due_at=timezone.now() + LEASE)
    # The server may be about to take the mail, so the wait goes on.
    except (OperationalError, InterfaceError):
        connection.close_if_unusable_or_obsolete()


def _assign_message_id(letters: Sequence[Letter], reply_token: ReplyToken) -> str:
    """Store and return a Message-ID. A retry keeps its id, unless it shows a new position."""
    is_retry = letters[0].reply_token_id == reply_token.pk
    message_id = letters[0].message_id if is_retry else new_message_id()
    Letter.rows(letters).update(reply_token=reply_token, message_id=message_id)
    return message_id


def _record_sent(letter: Letter, recipient: Recipient | None, message_id: str) -> None:
    if letter.is_answer and recipient and recipient.key:
        # The answer showed the position, so it stands for the notice.
        feedback.mark_told(MAIL.name, recipient.address, recipient)
        _waiting().filter(thread=letter.thread, notice_key=recipient.key).update(due_at=None)
    elif recipient and not letter.is_answer:
        is_reminder = letter.kind == Letter.Kind.REMINDER
        feedback.mark_sent(MAIL.name, recipient.address, recipient, is_reminder=is_reminder)
    thread = Thread.objects.select_for_update(no_key=True).get(id=letter.thread_id)
    thread.first_id, thread.last_id = thread.first_id or message_id, message_id or thread.last_id
    thread.last_sent_at = timezone.now()
    if thread.untold_after == letter.thread.untold_after and "alone" not in _extras(letter):
        thread.untold_after = None
    thread.save()


def _extras(letter: Letter) -> Sequence[str]:
    return letter.read_answer().extras if letter.is_answer else ()


def _seen_id(ours: str, provider_id: str) -> str:
    return provider_id if "@" in provider_id else ours


def _waiting() -> QuerySet[Letter]:
    return Letter.objects.filter(due_at__isnull=False).select_related("thread")


def _unchanged(letter: Letter) -> QuerySet[Letter]:
    return Letter.objects.filter(id=letter.pk, due_at=letter.due_at)
