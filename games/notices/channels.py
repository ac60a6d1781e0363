"""What a channel must provide, and the list of channels.

A new channel subclasses `Channel` in a folder of its own, and is passed to `register` in an app's
`ready`.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from accounts.models import Player
from games.matches.store import followers
from games.matches.store.followers import Follower
from games.matches.store.stored_match import StoredMatch
from games.notices.models import MatchNotice, TournamentNotice


class Person(NamedTuple):
    """Someone to tell. `address` is set only if they were invited or entered by mail address."""

    player: Player | None
    address: str = ""


def players_among(people: Iterable[Person]) -> list[Player]:
    return [person.player for person in people if person.player]


def people_among(people: Iterable[Person], player_ids: Iterable[int]) -> list[Person]:
    """Pick out the people who are one of some players."""
    wanted = set(player_ids)
    return [person for person in people if person.player and person.player.pk in wanted]


@dataclass(frozen=True)
class Contact:
    """Where a channel reaches a person, and which of the rules for notices apply there."""

    # Any text that names the destination. If it changes, the person is told again.
    address: str
    waits_for_delay: bool = True
    keeps_quiet_hours: bool = True
    wants_digest: bool = False
    # Otherwise someone who played live up to the end, or called the match off, gets no result.
    wants_every_result: bool = False
    # Its notices wait for the other channels' head start, and are dropped if one was acted on.
    is_fallback: bool = False


class Channel(ABC):
    """A way to reach people.

    `deliver` and `announce` run in the transaction that marks the notice as handed over. They
    should only queue it: the channel sends, and retries, in its own time. If either raises, the
    error is logged and the notice is handed over again later.
    """

    # It is stored, so it must not change.
    name: str

    @abstractmethod
    def contact(self, person: Person, stored: StoredMatch | None) -> Contact | None:
        """Say how to tell a person of a match, or of a tournament, or return None not to."""

    @abstractmethod
    def deliver(self, notices: Sequence[MatchNotice]) -> None:
        """Take a notice whose time has come, or several that make one person's digest."""

    @abstractmethod
    def announce(self, notice: TournamentNotice, contact: Contact) -> None:
        """Take a tournament's notice whose time has come."""

    def matches_without_delay(self) -> Q:
        """Select the matches in which a contact may not wait for the delay. By default, none."""
        return Q(pk__in=())

    def reachable(self, people: Collection[Person]) -> Collection[Person]:
        """Leave out those for whom a tournament's notice need not be made. By default, nobody."""
        return people

    def was_acted_on(self, fallback: MatchNotice) -> bool:
        """Say whether the person has acted on this channel's copy of another channel's notice."""
        return False

    def head_start(self, fallback: MatchNotice) -> datetime | None:
        """Say until when another channel's notice should wait for this one's to be acted on."""
        return None

    def withdraw(self, topic: str, people: Collection[Person]) -> Collection[Person]:
        """Drop what is unsent on a topic, and return those who may have had a notice on it."""
        return ()

    def reconsider(self, player: Player) -> None:  # noqa: B027
        """Look again at anything that is held for a player, whose preferences have changed."""

    @property
    def follower(self) -> Follower:
        """Each channel follows the matches by itself, so that none can hold up another."""
        return Follower(f"notices.{self.name}")


_channels: dict[str, Channel] = {}


def register(channel: Channel) -> None:
    """Have notices sent through a channel from now on."""
    _channels[channel.name] = channel
    followers.register(channel.follower)


def all_channels() -> list[Channel]:
    return list(_channels.values())
