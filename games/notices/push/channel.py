"""Push as a channel of notices: whom it can reach, what it queues, and how long mail waits."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

import msgspec
from django.db.models import Exists, Max, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Player
from games.common.limits import check_rate
from games.matches.models import Seat
from games.matches.store.stored_match import StoredMatch
from games.notices import timing
from games.notices.channels import Channel, Contact, Person, people_among, players_among
from games.notices.kinds import NoticeKind
from games.notices.models import MatchNotice, TournamentNotice
from games.notices.push import messages, presence
from games.notices.push.devices import devices_to_tell
from games.notices.push.models import Device, Push, Visit
from games.notices.recipient import Recipient

TEST_TOPIC = "test"
# Mail waits this many times `SPYHOP_NOTICE_DELAY` for a push to be opened: ten minutes by default.
_HEAD_START_IN_DELAYS = 5


class PushChannel(Channel):
    name = "push"

    def contact(self, person: Person, stored: StoredMatch | None) -> Contact | None:
        player = person.player
        if player is None or not devices_to_tell(player).exists():
            return None
        ended = stored if stored and stored.state.is_over else None
        return Contact(
            _address(player.pk),
            # A queued push waits instead for as long as its player is at the match.
            waits_for_delay=False,
            wants_every_result=bool(ended and presence.had_left(Recipient(ended, "", player))),
        )

    def matches_without_delay(self) -> Q:
        """Select the matches of someone who has a device, and is not using their page."""
        at_the_page = Visit.objects.filter(
            player=OuterRef("player"),
            match=OuterRef("match"),
            left_at=None,
            seen_at__gt=timezone.now() - timing.delay(),
        )
        has_device = Exists(Device.objects.filter(player=OuterRef("player")))
        return Q(
            Exists(Seat.objects.filter(has_device, ~Exists(at_the_page), match=OuterRef("id")))
        )

    def deliver(self, notices: Sequence[MatchNotice]) -> None:
        for notice in notices:
            Push.objects.filter(device__player=notice.player, match=notice.match_id).delete()
            _queue(
                devices_to_tell(notice.player) if notice.player else (),
                match_id=notice.match_id,
                key=notice.key,
                is_reminder=notice.kind == NoticeKind.REMINDER,
                latest_at=notice.latest_at,
            )

    def reachable(self, people: Collection[Person]) -> list[Person]:
        devices = Device.objects.filter(player__in=players_among(people))
        return people_among(people, devices.values_list("player", flat=True))

    def announce(self, notice: TournamentNotice, contact: Contact) -> None:
        message = messages.about_tournament(notice.announcement, notice.topic)
        devices = devices_to_tell(notice.player) if notice.player else ()
        content, latest_at = msgspec.json.encode(message).decode(), notice.announcement.latest_at
        _queue(devices, topic=notice.topic, content=content, latest_at=latest_at)

    def withdraw(self, topic: str, people: Collection[Person]) -> list[Person]:
        pushes = Push.objects.filter(topic=topic, device__player__in=players_among(people))
        pushes.filter(sent_at=None).delete()
        return people_among(people, pushes.values_list("device__player", flat=True))

    def reconsider(self, player: Player) -> None:
        held = Push.objects.filter(device__player=player, failures=0, is_claimed=False)
        held.filter(due_at__gt=timezone.now()).update(due_at=timezone.now())

    def was_acted_on(self, fallback: MatchNotice) -> bool:
        if not self._copy_of(fallback).filter(due_at=None).exists():
            return False
        sent_at = _pushes_for(fallback).aggregate(at=Min("sent_at"))["at"]
        return bool(sent_at) and presence.has_seen(
            fallback.player_id, fallback.match_id, since=sent_at
        )

    def head_start(self, fallback: MatchNotice) -> datetime | None:
        if (copy := self._copy_of(fallback).first()) is None:
            return None
        # Mail does not wait for a push service that is failing.
        hopeful = _pushes_for(fallback).filter(Q(failures=0) | Q(sent_at__isnull=False))
        goes_at = copy.due_at or hopeful.aggregate(at=Max(Coalesce("sent_at", "due_at")))["at"]
        return goes_at and goes_at + _HEAD_START_IN_DELAYS * timing.delay()

    def _copy_of(self, other: MatchNotice) -> QuerySet[MatchNotice]:
        """This channel's notice of the same thing."""
        return MatchNotice.objects.filter(
            channel=self.name,
            match=other.match_id,
            address=_address(other.player_id),
            key=other.key,
            reminders__gte=other.reminders,
        )


PUSH = PushChannel()


def send_test(device: Device) -> None:
    """Queue a push that shows whether a device gets them. Raises `OverLimit`."""
    check_rate("test pushes", device.player_id)
    device.pushes.filter(topic=TEST_TOPIC).delete()
    _queue([device], topic=TEST_TOPIC, content=msgspec.json.encode(messages.sample()).decode())


def _address(player: int | None) -> str:
    """All of a player's devices are one contact, so a new device is not told old news."""
    return f"player {player}"


def _pushes_for(notice: MatchNotice) -> QuerySet[Push]:
    return Push.objects.filter(
        device__player=notice.player_id, match=notice.match_id, key=notice.key
    )


def _queue(devices: Iterable[Device], **columns: object) -> None:
    Push.objects.bulk_create(Push(device=one, due_at=timezone.now(), **columns) for one in devices)
