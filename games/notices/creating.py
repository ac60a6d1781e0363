"""Following the matches, and making a notice for each new thing that someone should hear."""

from datetime import datetime
from functools import partial

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from accounts.players import addresses_of
from games.engine.contract.events import CancelReason, MatchCancelled
from games.engine.match.event_stream import read_event, timestamp
from games.matches.models import Event, Match
from games.matches.reading.selectors import invitations_of
from games.matches.store import event_store, service_time
from games.matches.store.stored_match import StoredMatch
from games.notices import timing
from games.notices.audience import audience
from games.notices.channels import Channel, Contact, all_channels
from games.notices.kinds import NoticeKind
from games.notices.models import MatchNotice, TournamentNotice
from games.notices.recipient import Recipient


def follow(channel: Channel) -> None:
    """Make a channel's notices for the matches that have changed."""
    channel.follower.catch_up(partial(_make_notices, channel), partial(_wanted_matches, channel))


def remind(match_id: str) -> int:
    """Remind at once whoever a match waits on, and count those whom a channel can reach."""
    stored, reached = event_store.read(match_id), set()
    with transaction.atomic():
        for channel in all_channels():
            latest = _latest_notices(channel, stored)
            for recipient, contact in audience(channel, stored):
                if recipient.is_awaited:
                    notice = latest.get(contact.address) or _blank(channel, stored, contact)
                    _make_reminder(notice, recipient)
                    reached.add(recipient.player_id)
    return len(reached)


def reconsider(player: Player) -> None:
    """Decide a player's notices again, after their preferences or contacts have changed."""
    now, theirs = timezone.now(), Q(player=player) | Q(address__in=addresses_of(player.pk))
    MatchNotice.objects.filter(theirs, due_at__gt=now).update(due_at=now)
    TournamentNotice.objects.filter(theirs, due_at__gt=now).update(due_at=now)
    playing = Match.objects.filter(id__in=player.seats.filter(is_live=True).values("match_id"))
    for channel in all_channels():
        channel.reconsider(player)
        channel.follower.add_news(playing)
        channel.follower.add_news(invitations_of(player.pk))


def _wanted_matches(channel: Channel) -> Q:
    """Leave live play alone until the delay is up, unless half of a turn is shorter than that."""
    has_waited = Q(undispatched_since__lte=timezone.now() - timing.delay())
    is_quick = Q(turn_seconds__lt=2 * timing.delay().total_seconds())
    # The end of a round can leave less time than the clock does.
    soon = service_time.now().in_service(timezone.now() + timing.delay())
    is_pressed = Q(creator=None, clock_due__lte=soon)
    return has_waited | is_quick | is_pressed | channel.matches_without_delay()


def _make_notices(channel: Channel, stored: StoredMatch) -> None:
    latest = _latest_notices(channel, stored)
    for recipient, contact in audience(channel, stored):
        notice = latest.get(contact.address) or _blank(channel, stored, contact)
        if recipient.reminders > notice.reminders:
            _make_reminder(notice, recipient)
        elif recipient.key != notice.key and _is_worth_telling(recipient, contact):
            ready_at = timing.ready_time(recipient, contact)
            _save(notice, recipient, recipient.kind or "", ready_at, timing.half_turn(recipient))


def _is_worth_telling(recipient: Recipient, contact: Contact) -> bool:
    """An ending is no news to someone who brought it about or played live up to it. A ruling is."""
    stored = recipient.stored
    if recipient.kind != NoticeKind.RESULT or contact.wants_every_result or stored.ruling:
        return True
    [last, *_] = event_store.entries(stored.id, after=stored.state.version - 1)
    if read_event(stored.title, last) == MatchCancelled(CancelReason.CREATOR):
        return recipient.player_id != stored.state.creator
    since = timestamp(stored.updated_at - timing.delay())
    own = Event.objects.filter(match_id=stored.id, seat=recipient.seat, at__gt=since)
    return not own.filter(type__in=("move.played", "seat.resigned")).exists()


def _make_reminder(notice: MatchNotice, recipient: Recipient) -> None:
    now, latest_at = timezone.now(), timing.halfway_to_deadline(recipient)
    if notice.due_at and notice.key == recipient.key:
        # The earlier notice has not gone yet, so it stands for the reminder.
        latest_at = timing.earliest(latest_at, notice.latest_at)
        _save(notice, recipient, notice.kind, min(now, notice.ready_at), latest_at)
    else:
        _save(notice, recipient, NoticeKind.REMINDER, now, latest_at)


def _save(
    notice: MatchNotice,
    recipient: Recipient,
    kind: str,
    ready_at: datetime,
    latest_at: datetime | None,
) -> None:
    columns = {
        "player": recipient.player,
        "kind": kind,
        "key": recipient.key,
        "reminders": recipient.reminders,
        "version": recipient.version,
        "ready_at": ready_at,
        "latest_at": latest_at,
        "due_at": timing.earliest(ready_at, latest_at),
    }
    new = MatchNotice(
        channel=notice.channel, match_id=notice.match_id, address=notice.address, **columns
    )
    # An upsert, since another worker may be making the person's first notice too.
    MatchNotice.objects.bulk_create(
        [new],
        update_conflicts=True,
        update_fields=list(columns),
        unique_fields=["match", "channel", "address"],
    )


def _latest_notices(channel: Channel, stored: StoredMatch) -> dict[str, MatchNotice]:
    notices = MatchNotice.objects.filter(channel=channel.name, match=stored.id)
    return {notice.address: notice for notice in notices.order_by("id").select_for_update()}


def _blank(channel: Channel, stored: StoredMatch, contact: Contact) -> MatchNotice:
    return MatchNotice(channel=channel.name, match_id=stored.id, address=contact.address)
