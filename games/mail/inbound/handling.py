"""Acting on stored mail. Each is acted on, answered and marked in one transaction, so only once."""

import contextlib
import logging
import re
from collections.abc import Iterator

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction

from accounts.membership import may_be_told, members_only_note
from accounts.players import addresses_of, owner_of
from games.common.pacing import paced
from games.engine.words.english import quoted
from games.mail import suppression
from games.mail.addresses import is_ours
from games.mail.channel import resume
from games.mail.composing.parts import Answer
from games.mail.inbound import announcement_replies, bounces, fresh_mail
from games.mail.inbound.answering import message_id_of, queue_answer
from games.mail.inbound.apply_reply import apply_reply
from games.mail.inbound.incoming_reply import IncomingReply
from games.mail.models import FRESH_MAIL, Incoming, Letter, ReplyToken, Thread
from games.mail.parsing.automatic import is_automatic
from games.mail.parsing.mime import Mail, Unreadable, same_address
from games.mail.parsing.statuses import Fault
from games.mail.reply_tokens import find_reply_token
from games.notices.recipient import Recipient

log = logging.getLogger(__name__)

Outcome, Kind = Incoming.Outcome, Letter.Kind
_UNREADABLE = "We could not read your reply. Please send it again, with no attachments."


def handle_waiting() -> None:
    """Act on every mail that is waiting, in the order that they came."""
    waiting = Incoming.objects.filter(outcome=Outcome.WAITING).order_by("id")
    for number in paced(list(waiting.values_list("id", flat=True))):
        if (incoming := waiting.filter(id=number).first()) is None:
            continue
        # A large mail is slow to parse, so that is done before the lock is taken.
        mail = _parsed(incoming)
        with transaction.atomic():
            if waiting.select_for_update().filter(id=number).values_list("id").first():
                incoming.outcome = _outcome(incoming, mail)
                incoming.save(update_fields=["outcome"])


def _parsed(incoming: Incoming) -> Mail | None:
    try:
        return Mail(bytes(incoming.raw), settings.SPYHOP_SITE_NAME)
    except Unreadable:
        log.warning("Mail %s is malformed, or has too many parts.", incoming.pk)
    except Exception:
        log.exception("Mail %s cannot be parsed.", incoming.pk)
    return None


def _outcome(incoming: Incoming, mail: Mail | None) -> str:
    if mail:
        with _isolated(incoming):
            return _handle(incoming, mail)
    with _isolated(incoming):
        _ask_to_resend(incoming)
    return Outcome.FAILED


@contextlib.contextmanager
def _isolated(incoming: Incoming) -> Iterator[None]:
    """Undo and log what fails, since one mail must never block the rest."""
    try:
        with transaction.atomic():
            yield
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        log.exception("Mail %s cannot be read.", incoming.pk)


def _ask_to_resend(incoming: Incoming) -> None:
    """Tell a player that their reply did nothing, going by its headers alone."""
    head = Mail(re.split(rb"\n\r?\n", bytes(incoming.raw), maxsplit=1)[0])
    reply_token = None if _is_from_a_machine(incoming, head) else _reply_token_of(incoming, head)
    if reply_token and same_address(head.sender[1], reply_token.thread.address):
        queue_answer(
            reply_token.thread,
            reply_token,
            Kind.CORRECTION,
            Answer("Nothing was done.", [_UNREADABLE]),
        )


def _is_from_a_machine(incoming: Incoming, mail: Mail) -> bool:
    return is_automatic(mail, "<>" if incoming.has_null_sender else None) or is_ours(mail.sender[1])


def _reply_token_of(incoming: Incoming, mail: Mail) -> ReplyToken | None:
    return find_reply_token(
        incoming.token, [*mail.ids("In-Reply-To"), *mail.ids("References")[::-1]]
    )


def _handle(incoming: Incoming, mail: Mail) -> str:
    if fault := bounces.note_report(mail):
        return Outcome.BOUNCE if fault == Fault.ADDRESS else Outcome.RETURNED
    if _is_from_a_machine(incoming, mail):
        return Outcome.AUTOMATIC
    sender, reply_token = mail.sender[1], _reply_token_of(incoming, mail)
    if reply_token is None:
        return fresh_mail.answer_fresh_mail(mail) if incoming.is_to_bare_address else Outcome.STRAY
    address = reply_token.thread.address
    player = owner_of(address)
    if player and player.is_suspended:
        return Outcome.SUSPENDED
    allowed = addresses_of(player.pk) if player else [address]
    if not any(same_address(sender, one) for one in allowed):
        if player or not suppression.suppression_of(address).refuses_invitations:
            why = f"A reply came from {quoted(sender)}. Only mail from {address} counts."
            queue_answer(
                reply_token.thread, reply_token, Kind.CORRECTION, Answer("Nothing was done.", [why])
            )
        return Outcome.WRONG_SENDER
    # An address that writes to us works again.
    if player:
        resume(player)
    suppression.resume_mail(address)
    thread: Thread | None = None
    if reply_token.thread.topic == FRESH_MAIL:
        if player is None:
            return Outcome.STRAY
        thread, kind, answer = fresh_mail.apply_reply(reply_token, player, mail)
    elif reply_token.thread.match_id and not may_be_told(player, address):
        kind, answer = Kind.CORRECTION, Answer("Nothing was done.", [members_only_note()])
    elif reply_token.thread.match_id:
        handled = apply_reply(
            IncomingReply(reply_token, Recipient.of(reply_token.thread.match_id, address)), mail
        )
        thread, kind, answer = handled.rematch_thread, handled.kind, handled.answer
    else:
        kind, answer = announcement_replies.apply_reply(reply_token.thread, mail)
    answer.in_reply_to = message_id_of(mail)
    for one in (
        _threads_of(reply_token) if kind == Kind.CORRECTION else [thread or reply_token.thread]
    ):
        queue_answer(one, reply_token, kind, answer)
    return Outcome.READ


def _threads_of(reply_token: ReplyToken) -> list[Thread]:
    """The reply token's thread or, for a digest's, each that the digest spoke of."""
    return list(Thread.objects.filter(letters__reply_token=reply_token).distinct()) or [
        reply_token.thread
    ]
