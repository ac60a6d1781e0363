"""What can happen in White Whale.

Stored streams hold these for good: add events, and never rename one.
"""

from enum import StrEnum
from typing import Literal

from games.engine.contract.events import Event, SeatEvent

AttackCard = Literal["charge", "smash"]


class Winner(StrEnum):
    """The side that won."""

    WHALE = "whale"
    BOATS = "boats"
    NOBODY = "nobody"


class CardsDrawn(SeatEvent, frozen=True, tag="cards.drawn"):
    """A seat drew cards. `cards` is null for other viewers."""

    count: int
    cards: tuple[str, ...] | None


class DeckReshuffled(Event, frozen=True, tag="deck.reshuffled"):
    """A discard pile became the deck."""

    deck: Literal["whale", "whaler"]


class CardPlayed(SeatEvent, frozen=True, tag="card.played"):
    """A card went from a hand to the discard pile, for its effect."""

    card: str


class CardDiscarded(SeatEvent, frozen=True, tag="card.discarded"):
    """A card went from a hand to the discard pile, for no effect."""

    card: str


class TurnBegan(SeatEvent, frozen=True, tag="turn.began"):
    """A seat's turn began, with this many steps to spend."""

    round: int
    steps: int


class BoatMoved(SeatEvent, frozen=True, tag="boat.moved"):
    """A boat spent steps."""

    to: str
    steps: int


class BoatSprinted(SeatEvent, frozen=True, tag="boat.sprinted"):
    """A Sprint moved a boat."""

    to: str


class BoatTowed(SeatEvent, frozen=True, tag="boat.towed"):
    """A rope pulled a boat after the Whale."""

    to: str


class BoatPushed(SeatEvent, frozen=True, tag="boat.pushed"):
    """A charge pushed a boat."""

    to: str


class BoatDodged(SeatEvent, frozen=True, tag="boat.dodged"):
    """A boat answered an attack by getting out of reach."""


class BoatBraced(SeatEvent, frozen=True, tag="boat.braced"):
    """A boat answered an attack by staying in reach."""


class BoatHit(SeatEvent, frozen=True, tag="boat.hit"):
    """A boat lost one of its crew, and has `crew` left."""

    crew: int


class BoatEmptied(SeatEvent, frozen=True, tag="boat.emptied"):
    """A boat with no crew lost its ropes and discarded its hand."""

    discarded: tuple[str, ...]


class CrewRevived(SeatEvent, frozen=True, tag="crew.revived"):
    """First Aid brought this boat's crew up to `crew`."""

    crew: int


class RopeAttached(SeatEvent, frozen=True, tag="rope.attached"):
    """A boat roped the Whale, and now holds `ropes`."""

    ropes: int


class RopeCut(SeatEvent, frozen=True, tag="rope.cut"):
    """A dive took one of a boat's ropes, and left it `ropes`."""

    ropes: int


class WhalePlaced(SeatEvent, frozen=True, tag="whale.placed"):
    """The Whale chose where to start."""

    at: str


class WhaleSwam(SeatEvent, frozen=True, tag="whale.swam"):
    """The Whale swam or stayed put. While `drift` is above 0, `to` is null for other viewers."""

    to: str | None
    drift: int
    plays: int


class WhaleLunged(SeatEvent, frozen=True, tag="whale.lunged"):
    """A charge carried the Whale into the charged space."""

    to: str


class WhaleSubmerged(SeatEvent, frozen=True, tag="whale.submerged"):
    """The Whale went under, or stayed under for another round."""


class WhaleStayedUnder(SeatEvent, frozen=True, tag="whale.stayed_under"):
    """The Whale ended a turn under water, and needs another Submerge to do so again."""


class WhaleSurfaced(SeatEvent, frozen=True, tag="whale.surfaced"):
    """The Whale came up."""

    at: str


class WhaleSpotted(SeatEvent, frozen=True, tag="whale.spotted"):
    """This boat's Keen Eye showed everyone where the submerged Whale is."""

    at: str


class WhaleHit(Event, frozen=True, tag="whale.hit"):
    """The Whale took damage from a throw or from the rope's toll, and has `hit_points` left."""

    cause: Literal["harpoon", "rope", "toll"]
    damage: int
    hit_points: int


class AttackDeclared(SeatEvent, frozen=True, tag="attack.declared"):
    """A charge at a space, or a smash, now waits for these boats to answer."""

    card: AttackCard
    space: str | None
    boats: tuple[int, ...]


class AttackResolved(SeatEvent, frozen=True, tag="attack.resolved"):
    """Every boat has answered, and the attack's effects follow."""

    card: AttackCard


class HuntEnded(Event, frozen=True, tag="hunt.ended"):
    """A side won, both fell at once, or the rounds ran out."""

    winner: Winner
    out_of_rounds: bool


EVENTS = (
    CardsDrawn,
    DeckReshuffled,
    CardPlayed,
    CardDiscarded,
    TurnBegan,
    BoatMoved,
    BoatSprinted,
    BoatTowed,
    BoatPushed,
    BoatDodged,
    BoatBraced,
    BoatHit,
    BoatEmptied,
    CrewRevived,
    RopeAttached,
    RopeCut,
    WhalePlaced,
    WhaleSwam,
    WhaleLunged,
    WhaleSubmerged,
    WhaleStayedUnder,
    WhaleSurfaced,
    WhaleSpotted,
    WhaleHit,
    AttackDeclared,
    AttackResolved,
    HuntEnded,
)
