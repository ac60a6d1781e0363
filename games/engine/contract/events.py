"""The events that every match has, whatever its title.

Stored streams hold these for good: add events and defaulted fields, and never rename or remove one.
"""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from games.engine.contract.statuses import SeatStatus


class Seating(StrEnum):
    """How the order of play is chosen when a match starts."""

    LISTED = "listed"
    RANDOM = "random"
    YOUNGEST_FIRST = "youngest-first"


class Visibility(StrEnum):
    """Who can see a match: anyone, or only those who play in it or are invited."""

    PUBLIC = "public"
    PRIVATE = "private"


class CancelReason(StrEnum):
    """Why a match was called off."""

    CREATOR = "creator"
    # Someone turned down a seat that was kept for them.
    DECLINED = "declined"
    # Everyone who was still playing asked.
    AGREED = "agreed"
    # Nobody had moved for a long time, and there was no clock.
    SILENT = "silent"
    STAFF = "staff"
    # Its seats were not filled in time.
    LAPSED = "lapsed"


class FinishReason(StrEnum):
    """How a match reached its result: by its rules, by resignation, or by an organiser's ruling."""

    PLAYED_OUT = "played-out"
    RESIGNED = "resigned"
    RULED = "ruled"


class Event(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    """A fact, in the past tense, that carries its own outcome."""


class SeatEvent(Event, frozen=True, kw_only=True):
    """A fact about one seat."""

    seat: int


class Seat(Struct, frozen=True, omit_defaults=True):
    """A place in a match. `reserved` means that the creator named who sits there.

    A seat that was offered by mail address is `invited` and has no player yet.
    """

    status: SeatStatus
    player: int | None = None
    bot: str | None = None
    reserved: bool = False


class Clock(Struct, frozen=True):
    """The time for each turn, and a bank for each seat that longer turns draw on."""

    turn_seconds: int
    bank_seconds: int = 0


class MatchCreated(Event, frozen=True, tag="match.created"):
    """The match was set up. `commitment` is the SHA-256 of its secret.

    `variant` is the id of the variant that gave it its options, if one did.
    """

    game: str
    rules_version: int
    options: dict[str, Any]
    seats: tuple[Seat, ...]
    seating: Seating
    visibility: Visibility
    creator: int | None
    commitment: str
    clock: Clock | None = None
    rated: bool = False
    tournament: int | None = None
    variant: str | None = None


class SeatJoined(SeatEvent, frozen=True, tag="seat.joined"):
    """A player sat down. `entropy` is the SHA-256 of the text that they mixed in."""

    player: int
    entropy: str | None


class SeatDeclined(SeatEvent, frozen=True, tag="seat.declined"):
    """A player turned down or gave up a seat before the start. An address stays unnamed.

    `reopened` means that the seat is open to anyone now, even if it was reserved.
    """

    player: int | None
    reopened: bool = False


class MatchStarted(Event, frozen=True, tag="match.started"):
    """Play began. `order` gives, for each seat from now on, its place in the creator's list."""

    order: tuple[int, ...]


class MovePlayed(SeatEvent, frozen=True, tag="move.played"):
    """A move. `planned` means by a standing order or sent ahead.

    Until the end, only its seat sees `forced`, `planned` and `shown_as`.
    """

    move: str
    forced: bool = False
    shown_as: str | None = None
    planned: bool = False


class TurnTimedOut(SeatEvent, frozen=True, tag="turn.timed-out"):
    """Time ran out, so a stand-in finishes the turn or answer. A `missed` turn had no move."""

    missed: bool


class TurnCovered(SeatEvent, frozen=True, tag="turn.covered"):
    """The player cannot play for now, so a stand-in takes this turn or answer. It is no miss."""


class SeatResigned(SeatEvent, frozen=True, tag="seat.resigned"):
    """A player left, and a stand-in plays the seat on."""


class MatchAdjudicated(Event, frozen=True, tag="match.adjudicated"):
    """The round's deadline passed, so stand-ins play every person's seat to the end."""


class CancelRequested(Event, frozen=True, tag="cancel.requested"):
    """A player asked to call the match off."""

    player: int


class CancelWithdrawn(Event, frozen=True, tag="cancel.withdrawn"):
    """A player took back their own request to call the match off."""

    player: int


class CancelDeclined(Event, frozen=True, tag="cancel.declined"):
    """A player would rather play on, which ends every request to call the match off."""

    player: int


class MatchCancelled(Event, frozen=True, tag="match.cancelled"):
    """The match was called off, with no result."""

    reason: CancelReason


class MatchFinished(Event, frozen=True, tag="match.finished"):
    """The match ended with a result."""

    reason: FinishReason
    winners: tuple[int, ...]
    places: tuple[int, ...]


MATCH_EVENTS: tuple[type[Event], ...] = (
    MatchCreated,
    SeatJoined,
    SeatDeclined,
    MatchStarted,
    MovePlayed,
    TurnTimedOut,
    TurnCovered,
    SeatResigned,
    MatchAdjudicated,
    CancelRequested,
    CancelWithdrawn,
    CancelDeclined,
    MatchCancelled,
    MatchFinished,
)
