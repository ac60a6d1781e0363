"""What can happen in Free Willy.

Stored streams hold these for good: add events, and never rename one.
"""

from enum import StrEnum

from games.engine.contract.events import Event, SeatEvent


class Heading(StrEnum):
    """The way that the vessel faces. Up the channel is toward FINISH."""

    UP = "up"
    DOWN = "down"


class EndReason(StrEnum):
    """Why play ended: a pawn reached FINISH, or the turns ran out."""

    FINISH = "finish"
    TURN_LIMIT = "turn-limit"


class SpinnerSpun(SeatEvent, frozen=True, tag="spinner.spun"):
    """A turn began with a spin."""

    value: int


class VesselSailed(Event, frozen=True, tag="vessel.sailed"):
    """Stone's vessel moved, and now faces up or down the channel."""

    to: str
    heading: Heading


class DieRolled(SeatEvent, frozen=True, tag="die.rolled"):
    """The player rolled, and now has a move to choose."""

    value: int


class PawnMoved(SeatEvent, frozen=True, tag="pawn.moved"):
    """A pawn moved by its count."""

    to: str


class PawnDetected(SeatEvent, frozen=True, tag="pawn.detected"):
    """Stone detected a pawn, which went back to hide in seaweed."""

    at: str
    to: str


class PawnDrifted(SeatEvent, frozen=True, tag="pawn.drifted"):
    """A buoy sent a pawn back to its crossing."""

    to: str


class PawnLeapt(SeatEvent, frozen=True, tag="pawn.leapt"):
    """A Free Willy space sent a pawn to the lead pawn."""

    to: str


class RaceEnded(Event, frozen=True, tag="race.ended"):
    """A pawn reached FINISH, or the turns ran out."""

    reason: EndReason


EVENTS = (
    SpinnerSpun,
    VesselSailed,
    DieRolled,
    PawnMoved,
    PawnDetected,
    PawnDrifted,
    PawnLeapt,
    RaceEnded,
)
