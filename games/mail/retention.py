"""Deleting mail when it is old, or with its owner's account."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.players import addresses_of, owner_of
from games.common.batches import SMALL_BATCH_SIZE, delete_in_batches, in_batches
from games.engine.contract.statuses import ENDED
from games.mail.addresses import spellings
from games.mail.channel import MAIL
from games.mail.models import Incoming, Letter, ReplyToken, Suppression, Thread
from games.matches.models import Invitation
from games.matches.store import invitations
from games.notices.models import MatchNotice

KEEP_BODIES = timedelta(days=7)
KEEP_RECORDS = timedelta(days=90)
KEEP_SUPPRESSIONS = timedelta(days=5 * 365)


def purge() -> None:
    """Delete what is old. A mail's row outlasts its body, so that a late copy is recognised."""
    now = timezone.now()
    read = Incoming.objects.exclude(outcome=Incoming.Outcome.WAITING)
    with_bodies = read.filter(received_at__lt=now - KEEP_BODIES).exclude(raw=b"")
    for batch in in_batches(with_bodies, SMALL_BATCH_SIZE):
        batch.update(raw=b"", token="")
    delete_in_batches(read.filter(received_at__lt=now - KEEP_RECORDS))
    # A sent letter keeps its words for a while, so that it can go again if it bounces.
    sent = Letter.objects.filter(due_at=None, sent_at__lt=now - KEEP_BODIES)
    for batch in in_batches(sent.exclude(answer="")):
        batch.update(answer="")
    # A proposed match can name other people's addresses.
    proposed = ReplyToken.objects.filter(
        thread__match=None, purpose=ReplyToken.Purpose.NEW_MATCH, created_at__lt=now - KEEP_BODIES
    )
    for batch in in_batches(proposed.exclude(choices=[])):
        batch.update(choices=[])
    is_over = Q(match__status__in=ENDED)
    ended = Thread.objects.filter(is_over, match__updated_at__lt=now - KEEP_RECORDS)
    # A ruling can bring a letter long after the end.
    delete_in_batches(ended.exclude(letters__due_at__gt=now - KEEP_RECORDS), SMALL_BATCH_SIZE)
    # A topic's thread is kept for as long as a slow tournament may go between two mails.
    silent = Thread.objects.filter(match=None, last_sent_at__lt=now - 4 * KEEP_RECORDS)
    delete_in_batches(silent, SMALL_BATCH_SIZE)
    # For matches that never end.
    for mail in (Letter.objects.filter(due_at=None), ReplyToken.objects.filter(letters=None)):
        delete_in_batches(mail.filter(created_at__lt=now - 4 * KEEP_RECORDS))
    delete_in_batches(Suppression.objects.filter(changed_at__lt=now - KEEP_SUPPRESSIONS))
    invitations.purge()


def received_from(player: Player) -> QuerySet[Incoming]:
    """The mail that came from a player's addresses, however their app spelt the domain."""
    return _sent_by(addresses_of(player.pk))


def forget(player: Player) -> None:
    """Delete a player's addresses from mail's tables. Only a `Suppression`'s hash stays.

    Call it before their notices are deleted, since only those know their earlier addresses.
    """
    addresses = [*addresses_of(player.pk), *_earlier_addresses(player)]
    Thread.objects.filter(address__in=addresses).delete()
    _sent_by(addresses).update(sender="", raw=b"", token="")
    Invitation.objects.filter(address__in=addresses).delete()


def _sent_by(addresses: Iterable[str]) -> QuerySet[Incoming]:
    senders = [one for address in addresses for one in spellings(address)]
    return Incoming.objects.filter(sender__in=senders)


def _earlier_addresses(player: Player) -> list[str]:
    """The addresses at which a player had notices, and which are nobody's now."""
    notices = MatchNotice.objects.filter(channel=MAIL.name, player=player)
    used = notices.values_list("address", flat=True).distinct()
    return [address for address in used if owner_of(address) is None]
