"""Handing each notice to its channel when its time comes, or dropping it if it is out of date."""

import logging
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.players import owner_of
from games.common.failures import is_database_outage
from games.common.pacing import paced
from games.matches.store import event_store
from games.matches.store.followers import IS_TOURNAMENT_MATCH
from games.notices import timing
from games.notices.audience import audience
from games.notices.channels import Channel, Contact, Person, all_channels
from games.notices.models import MatchNotice, TournamentNotice

log = logging.getLogger(__name__)

AnyNotice = TypeVar("AnyNotice", MatchNotice, TournamentNotice)

RETRY_AFTER = timedelta(minutes=1)
# Players' matches, tournaments' matches and announcements each have this share of a pass.
_NOTICES_A_PASS = 200


def release_due(channel: Channel) -> None:
    """Deal with a channel's due notices. One that fails is logged, and tried again later."""
    due = {"channel": channel.name, "due_at__lte": timezone.now()}
    of_matches = MatchNotice.objects.filter(**due)
    if of_matches.exists():
        for share in (~IS_TOURNAMENT_MATCH, IS_TOURNAMENT_MATCH):
            _release_each(channel, of_matches.filter(share), _release_match_notice)
    _release_each(channel, TournamentNotice.objects.filter(**due), _release_announcement)


def _release_each(
    channel: Channel, due: QuerySet[AnyNotice], release: Callable[[Channel, AnyNotice], None]
) -> None:
    numbers = due.order_by("due_at", "id").values_list("id", flat=True)[:_NOTICES_A_PASS]
    for number in paced(list(numbers)):
        still_due = due.filter(id=number)
        try:
            with transaction.atomic():
                # Another worker may be at it, or a digest may have taken it.
                for notice in still_due.select_for_update(of=["self"], skip_locked=True):
                    release(channel, notice)
        except Exception as error:
            if is_database_outage(error):
                raise
            log.exception("The channel %s failed on notice %s.", channel.name, number)
            still_due.update(due_at=timezone.now() + RETRY_AFTER)


def _release_match_notice(channel: Channel, notice: MatchNotice) -> None:
    now, row = timezone.now(), MatchNotice.objects.filter(id=notice.pk)
    if (contact := _contact_if_current(channel, notice)) is None:
        # With no key, it is made again should the person come to want it.
        row.update(key="", due_at=None)
        return
    if _was_acted_on_elsewhere(notice, contact):
        row.update(due_at=None)
        return
    when = timing.release_time(notice.ready_at, notice.latest_at, notice.player, contact)
    if when <= now and contact.is_fallback:
        when = _after_head_starts(notice) or when
    if when > now:
        row.update(due_at=when)
        return
    notices = [notice, *(_rest_of_digest(channel, notice) if contact.wants_digest else ())]
    MatchNotice.objects.filter(id__in=[one.pk for one in notices]).update(due_at=None)
    channel.deliver(notices)


def _contact_if_current(channel: Channel, notice: MatchNotice) -> Contact | None:
    """Return a notice's contact, if they still want it and it is still true."""
    for recipient, contact in audience(channel, event_store.read(notice.match_id)):
        if (contact.address, recipient.key) == (notice.address, notice.key):
            return contact
    return None


def _was_acted_on_elsewhere(notice: MatchNotice, contact: Contact) -> bool:
    return contact.is_fallback and any(other.was_acted_on(notice) for other in all_channels())


def _after_head_starts(notice: MatchNotice) -> datetime | None:
    """When to look again at a notice that waits for another channel, which may fail meanwhile."""
    ends = max(filter(None, (other.head_start(notice) for other in all_channels())), default=None)
    return ends and timing.earliest(ends, notice.latest_at, timezone.now() + RETRY_AFTER)


def _rest_of_digest(channel: Channel, first: MatchNotice) -> Iterable[MatchNotice]:
    """The person's other notices that are ready. One that fails here waits for its own turn."""
    held = MatchNotice.objects.filter(
        channel=channel.name,
        address=first.address,
        due_at__isnull=False,
        ready_at__lte=timezone.now(),
    )
    others = held.exclude(id=first.pk).order_by("id").select_for_update(skip_locked=True)
    for notice in others[: timing.LONGEST_DIGEST]:
        try:
            contact = _contact_if_current(channel, notice)
            if contact and not _was_acted_on_elsewhere(notice, contact):
                yield notice
        except Exception as error:
            if is_database_outage(error):
                raise
            log.exception("Notice %s is left out of a digest.", notice.pk)


def _release_announcement(channel: Channel, notice: TournamentNotice) -> None:
    person = Person(notice.player or owner_of(notice.address), notice.address)
    if contact := channel.contact(person, None):
        latest_at = notice.announcement.latest_at
        when = timing.release_time(notice.ready_at, latest_at, person.player, contact)
        if when > timezone.now():
            TournamentNotice.objects.filter(id=notice.pk).update(due_at=when)
            return
        channel.announce(notice, contact)
    notice.delete()
