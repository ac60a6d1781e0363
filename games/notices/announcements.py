"""Notices about a tournament. Unlike a match's, their words are fixed when they are made."""

from collections.abc import Collection, Mapping

import msgspec
from django.db.models import Q
from django.utils import timezone

from games.notices.channels import Person, all_channels
from games.notices.models import Announcement, TournamentNotice


def announce(topic: str, announcements: Mapping[Person, Announcement]) -> None:
    """Make a notice due to each of some people, through every channel."""
    now = timezone.now()
    TournamentNotice.objects.bulk_create(
        TournamentNotice(
            channel=channel.name,
            player=person.player,
            address=person.address,
            topic=topic,
            content=msgspec.json.encode(announcements[person]).decode(),
            ready_at=now,
            due_at=now,
        )
        for channel in all_channels()
        for person in channel.reachable(announcements)
    )


def withdraw(topic: str, people: Collection[Person]) -> set[Person]:
    """Drop a topic's unsent notices to some people, and return those who may have had one."""
    players = [person.player for person in people if person.player]
    addresses = [person.address for person in people if person.address]
    theirs = Q(player__in=players) | Q(address__in=addresses)
    TournamentNotice.objects.filter(theirs, topic=topic).delete()
    return {person for channel in all_channels() for person in channel.withdraw(topic, people)}
