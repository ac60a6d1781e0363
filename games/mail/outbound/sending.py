"""Sending the letters that are due. One counts as sent only after the server has taken it."""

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

from accounts.players import owner_of
from games.common.pacing import paced
from games.mail import bulletins, suppression
from games.mail.addresses import new_message_id
from games.mail.composing.letters import write, write_bulletin, write_digest
from games.mail.holding import release_time
from games.mail.matters import Recipient
from games.mail.models import ANSWER_KINDS, Letter, Thread, Ticket
from games.mail.outbound import failures
from games.mail.outbound.send_errors import NotSent
from games.mail.outbound.send_order import next_batch
from games.mail.outbound.transport import Transport, is_stopping
from games.matches.store.stored_match import due_bot

log = logging.getLogger(__name__)

MAX_INVITATIONS_TO_ONE_ADDRESS = 5
_LONGEST_DIGEST = 100
_BATCH = 25
# The queue is looked at again this often, so that a new letter need not wait for a whole batch.
_REORDER_SECONDS = 1
# Renewed while the server is busy. If its worker dies, a letter is taken up again after this.
LEASE = timedelta(seconds=20)
_PATIENCE_WITH_BOTS = timedelta(seconds=5)


def send_due() -> bool:
    """Send a batch, and say whether there is reason to come back at once."""
    count, is_waiting = 0, False
    with contextlib.closing(Transport()) as server:
        try:
            for letter in paced(_batch()):
                if is_stopping():
                    return False
                is_waiting |= _deal_with(letter, server)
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


def _deal_with(letter: Letter, server: Transport) -> bool:
    """Drop, postpone or send a letter. Say whether it is instead waiting for a bot."""
    try:
        if letter.thread.match_id is None:
            _deal_with_bulletin(letter, server)
            return False
        reader, now = Recipient.of(letter.thread.match_id, letter.thread.address), timezone.now()
        if not _is_wanted(letter, reader):
            _drop(letter)
        elif _waits_for_bots(letter, reader, now):
            return True
        elif (release := _release(letter, reader, now)) > now:
            _unchanged(letter).update(due_at=release)
        elif _claim(letter):
            bundle = [(letter, reader), *_others_for_digest(letter, reader)]
            _send(bundle, *(write_digest(bundle) if bundle[1:] else write(letter, reader)), server)
    except (failures.ServerDown, OperationalError, InterfaceError):
        raise
    # A letter that cannot be written must not hold up the others.
    except Exception as error:
        log.exception("Letter %s cannot be written.", letter.pk)
        failures.note_unwritten(letter, error)
    return False


def _deal_with_bulletin(letter: Letter, server: Transport) -> None:
    now = timezone.now()
    if not bulletins.is_wanted(letter):
        _drop(letter)
    elif not letter.is_answer and (
        (release := release_time(letter, owner_of(letter.thread.address), now)) > now
    ):
        _unchanged(letter).update(due_at=release)
    elif _claim(letter):
        _send([(letter, None)], *write_bulletin(letter), server)


def _is_wanted(letter: Letter, reader: Recipient) -> bool:
    if letter.is_answer:
        return suppression.block_of(reader.address).suspended_at is None
    return letter.matter == reader.key and reader.takes_notices()


def _drop(letter: Letter) -> None:
    with transaction.atomic():
        # So that it is told after all, should the player ask for mail again.
        Thread.objects.filter(id=letter.thread_id, told=letter.matter).update(told="")
        _unchanged(letter).update(due_at=None, answer="")


def _waits_for_bots(letter: Letter, reader: Recipient, now: datetime) -> bool:
    """An answer waits a moment for bots, so that one mail can bring the next turn too."""
    is_bots_turn = due_bot(reader.stored.title, reader.stored.state) is not None
    return letter.is_answer and is_bots_turn and now < letter.created_at + _PATIENCE_WITH_BOTS


def _release(letter: Letter, reader: Recipient, now: datetime) -> datetime:
    if letter.is_answer:
        return now
    answers = _waiting().filter(thread=letter.thread, kind__in=ANSWER_KINDS)
    if answers.filter(due_at__lte=now + failures.LONGEST_RETRY).exists():
        # The answer will show the same position, and so stand for this notice.
        return now + timedelta(seconds=1)
    if letter.kind == Letter.Kind.INVITATION:
        today = Letter.objects.filter(kind=letter.kind, sent_at__gt=now - timedelta(days=1))
        if today.filter(thread__address=reader.address).count() >= MAX_INVITATIONS_TO_ONE_ADDRESS:
            return now + timedelta(hours=1)
    return release_time(letter, reader.player, now)


def _others_for_digest(first: Letter, reader: Recipient) -> list[tuple[Letter, Recipient]]:
    if first.is_answer or reader.player is None or reader.player.notices != "digest":
        return []
    held = _waiting().filter(thread__address=reader.address, ready_at__lte=timezone.now())
    held = held.exclude(kind__in=ANSWER_KINDS).exclude(thread=first.thread).order_by("id")
    others = [
        (one, Recipient.of(one.thread.match_id, reader.address))
        for one in held[:_LONGEST_DIGEST]
        if one.thread.match_id
    ]
    return [(one, theirs) for one, theirs in others if _is_wanted(one, theirs) and _claim(one)]


def _claim(letter: Letter) -> bool:
    return bool(
        _unchanged(letter).update(due_at=timezone.now() + LEASE, attempts=F("attempts") + 1)
    )


def _send(
    bundle: Sequence[tuple[Letter, Recipient | None]],
    message: EmailMessage,
    ticket: Ticket,
    server: Transport,
) -> None:
    letters = [letter for letter, _ in bundle]
    message_id = _bind(letters, ticket)
    message.extra_headers["Message-ID"] = f"<{message_id}>"
    try:
        provider_id = server.send(message, meanwhile=partial(_renew_lease, letters))
    except NotSent as error:
        failures.note(letters, error)
        return
    with transaction.atomic():
        for letter, its_reader in bundle:
            _note_sent(letter, its_reader, "" if bundle[1:] else _seen_id(message_id, provider_id))
        done = {"sent_at": timezone.now(), "due_at": None, "error": "", "fault": ""}
        Letter.rows(letters).update(provider_id=provider_id, **done)


def _renew_lease(letters: Sequence[Letter]) -> None:
    try:
        Letter.rows(letters).exclude(due_at=None).update(due_at=timezone.now() + LEASE)
    # The server may be about to take the mail, so the wait goes on.
    except (OperationalError, InterfaceError):
        connection.close_if_unusable_or_obsolete()


def _bind(letters: Sequence[Letter], ticket: Ticket) -> str:
    """A retry keeps its id, unless its position differs from the one that may have gone."""
    is_retry = letters[0].ticket_id == ticket.pk
    message_id = letters[0].message_id if is_retry else new_message_id()
    Letter.rows(letters).update(ticket=ticket, message_id=message_id)
    return message_id


def _note_sent(letter: Letter, reader: Recipient | None, message_id: str) -> None:
    thread = Thread.objects.select_for_update().get(id=letter.thread_id)
    thread.first_id, thread.last_id = thread.first_id or message_id, message_id or thread.last_id
    thread.last_sent_at = timezone.now()
    if letter.is_answer and reader and reader.key:
        # While a slow server was busy, the thread may have gone on to something newer.
        if thread.told == letter.thread.told:
            thread.told, thread.reminders = reader.key, reader.reminders
        _waiting().filter(thread=thread, matter=reader.key).update(due_at=None)
    thread.save()


def _seen_id(ours: str, provider_id: str) -> str:
    return provider_id if "@" in provider_id else ours


def _waiting() -> QuerySet[Letter]:
    return Letter.objects.filter(due_at__isnull=False).select_related("thread")


def _unchanged(letter: Letter) -> QuerySet[Letter]:
    return Letter.objects.filter(id=letter.pk, due_at=letter.due_at)
