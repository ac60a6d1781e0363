"""Retrying or giving up a letter that was refused or that bounced."""

import logging
import re
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from games.engine.words.english import counted
from games.mail import suppression
from games.mail.models import Letter
from games.mail.outbound.send_errors import NotSent
from games.mail.parsing.mime import storable
from games.mail.parsing.statuses import Fault
from games.notices.kinds import NoticeKind

log = logging.getLogger(__name__)

LONGEST_RETRY = timedelta(minutes=5)
_GIVE_UP_AFTER = timedelta(days=14)
_SUMMARIES = {
    Fault.ADDRESS: "The address does not exist",
    Fault.MAILBOX: "The address cannot take it now",
    Fault.SIZE: "It is too large",
    Fault.SENDER: "Our sender is refused",
    Fault.SERVER: "The server did not take it",
}
# Tokens and ids.
_SECRETS = re.compile(r"(?i)[0-9a-f]{20,}|(?<=/unsubscribe/)\S+")


class ServerDown(Exception):
    """No other letter would fare better just now."""


def record_refusal(letters: Sequence[Letter], failure: NotSent) -> None:
    """Stop mail to a dead address, or try again later. Raises `ServerDown` for a general fault."""
    problem, attempts = describe(failure), letters[0].attempts
    if failure.fault == Fault.ADDRESS:
        suppression.stop_mail(letters[0].thread.address, failure.code)
        Letter.rows(letters).update(due_at=timezone.now(), error=problem, fault=failure.fault)
        return
    if failure.fault != letters[0].fault:
        report(failure)
    # Each try of a mail that is taken and never acknowledged is another copy for the player.
    wait = (
        _backoff(timedelta(seconds=10), attempts, timedelta(minutes=30), factor=3)
        if failure.may_have_gone
        else _backoff(timedelta(seconds=2), attempts, LONGEST_RETRY, factor=2)
    )
    _retry(letters, wait, problem, failure.fault)
    if failure.is_general:
        raise ServerDown from failure


def record_compose_error(letter: Letter, error: Exception) -> None:
    """Try again later a letter that could not be composed."""
    wait = _backoff(timedelta(seconds=2), letter.attempts, LONGEST_RETRY, factor=2)
    _retry([letter], wait, f"It cannot be written ({type(error).__name__}).", "")


def note_bounce(letter: Letter, failure: NotSent) -> None:
    """Stop mail to a dead address, or send it again much later. A repeated report does nothing."""
    # A digest is several letters under one id.
    letters = Letter.objects.filter(message_id=letter.message_id)
    noted = {"error": describe(failure), "fault": failure.fault, "bounces": F("bounces") + 1}
    with transaction.atomic():
        if failure.fault == Fault.ADDRESS:
            if letters.exclude(fault=Fault.ADDRESS).update(**noted):
                suppression.stop_mail(letter.thread.address, failure.code)
        elif letters.filter(due_at=None, fault="").update(**noted):
            report(failure)
            now = timezone.now()
            wait = _backoff(timedelta(hours=1), letter.bounces, timedelta(days=1), factor=4)
            recent = letters.filter(created_at__gt=now - _GIVE_UP_AFTER)
            # With no attempts it is like a held letter, which a reminder or a newer one replaces.
            recent.exclude(notice_key="", answer="").update(due_at=now + wait, attempts=0)


def report(failure: NotSent) -> None:
    """Tell the host, in the log."""
    level = logging.ERROR if failure.fault == Fault.SENDER else logging.WARNING
    log.log(level, "Mail cannot be sent. %s `spyhop mailcheck` says more.", describe(failure))


def summary(failure: NotSent) -> str:
    return f"{_SUMMARIES[failure.fault]} ({failure.code})"


def describe(failure: NotSent) -> str:
    """A line for the log and the admin. It quotes the server only where the host has to act."""
    words = " ".join(_SECRETS.sub("...", storable(failure.words)).split())
    words = words.removeprefix(failure.code).strip(" .")
    if words and failure.fault == Fault.SENDER:
        return f"{summary(failure)}: {words}"[:199] + "."
    return f"{summary(failure)}."


def sender_refusals() -> str:
    """Describe the past week's refusals of our sender, or return "" if there were none."""
    refused = Letter.objects.filter(fault=Fault.SENDER)
    recent = refused.filter(created_at__gt=timezone.now() - timedelta(days=7))
    refused = recent | refused.exclude(due_at=None)
    if (latest := refused.order_by("-id").first()) is None:
        return ""
    return f"{counted(refused.count(), 'mail')} did not arrive. The latest: {latest.error}"


def _backoff(first: timedelta, earlier: int, longest: timedelta, *, factor: int) -> timedelta:
    return min(first * int(factor ** min(earlier, 10)), longest)


def _retry(letters: Sequence[Letter], wait: timedelta, problem: str, fault: str) -> None:
    now, attempts = timezone.now(), letters[0].attempts + 1
    Letter.rows(letters).update(due_at=now + wait, attempts=attempts, error=problem, fault=fault)
    # A turn or an invitation is tried for as long as it is open.
    asks_nothing = Q(notice_key="") | Q(notice_key__startswith=NoticeKind.RESULT)
    old = Letter.rows(letters).filter(asks_nothing, created_at__lt=now - _GIVE_UP_AFTER)
    old.update(due_at=None, answer="")
