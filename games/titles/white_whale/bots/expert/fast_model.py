"""What one seat knows, in a form that is quick to change, and the attacks played out on it.

This is a second model of the rules. A property test holds it to the engine.
"""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from games.titles.white_whale.bots.expert.board_lookup import BoardLookup, pushed, towed
from games.titles.white_whale.rules.cards import SMASH_REACH, WHALE_DECK, WHALER_DECK
from games.titles.white_whale.rules.position import WHALE
from games.titles.white_whale.rules.view import WhiteWhaleView

# A hand is a count of each card, in its deck's order. The Whale's has a spare last place.
WHALE_CARDS, WHALER_CARDS = (*WHALE_DECK, ""), tuple(WHALER_DECK)
CHARGE, SUBMERGE, DIVE, SMASH = map(WHALE_CARDS.index, ("charge", "submerge", "dive", "smash"))
SPRINT, HARPOON, ROPE, KEEN_EYE, FIRST_AID = map(
    WHALER_CARDS.index, ("sprint", "harpoon", "rope", "keen-eye", "first-aid")
)
Hand = tuple[int, ...]


class FastBoat(NamedTuple):
    """A boat, and how many cards it holds."""

    at: int
    crew: int
    ropes: int
    cards: int


class FastPosition(Struct, frozen=True, gc=False):
    """What one seat knows. `hand` is its own, and a hidden `whale` is where it was last seen."""

    seat: int
    hit_points: int
    whale: int
    drift: int
    submerged: bool
    stays_under: bool
    whale_cards: int
    boats: tuple[FastBoat, ...]
    hand: Hand

    @property
    def is_roped(self) -> bool:
        return any(boat.ropes for boat in self.boats)

    @property
    def is_over(self) -> bool:
        return not (self.hit_points and any(boat.crew for boat in self.boats))


def card_names(seat: int) -> tuple[str, ...]:
    """The cards that a seat's `Hand` counts, in order."""
    return WHALE_CARDS if seat == WHALE else WHALER_CARDS


def fast_position_of(sea: BoardLookup, seen: WhiteWhaleView, seat: int) -> FastPosition:
    """Convert a seat's view."""
    whale = seen.whale
    held = (whale.hand if seat == WHALE else seen.boats[seat - 1].hand) or ()
    return FastPosition(
        seat,
        whale.hit_points,
        sea.number.get(whale.at or whale.last_seen or "", 0),
        whale.drift,
        whale.submerged,
        whale.stays_under,
        whale.hand_size,
        tuple(FastBoat(sea.number[b.at], b.crew, b.ropes, b.hand_size) for b in seen.boats),
        tuple(map(held.count, card_names(seat))),
    )


def with_boat(position: FastPosition, seat: int, boat: FastBoat) -> FastPosition:
    """Replace one boat."""
    return replace(position, boats=(*position.boats[: seat - 1], boat, *position.boats[seat:]))


def spend(position: FastPosition, card: int, count: int = 1) -> FastPosition:
    """Take cards out of the seat's own hand."""
    hand = (*position.hand[:card], position.hand[card] - count, *position.hand[card + 1 :])
    if position.seat == WHALE:
        return replace(position, hand=hand, whale_cards=position.whale_cards - count)
    at, crew, ropes, cards = position.boats[position.seat - 1]
    return with_boat(
        replace(position, hand=hand), position.seat, FastBoat(at, crew, ropes, cards - count)
    )


def sprint(position: FastPosition, seat: int, to: int, sprints: int) -> FastPosition:
    """Put a boat on a space, at the price of some Sprints."""
    _, crew, ropes, cards = position.boats[seat - 1]
    if seat == position.seat:
        position = spend(position, SPRINT, sprints)
    return with_boat(position, seat, FastBoat(to, crew, ropes, cards - sprints))


def swim(sea: BoardLookup, position: FastPosition, to: int, steps: int) -> FastPosition:
    """Move the Whale, and tow the roped boats after it."""
    drift = position.drift + steps if position.submerged else 0
    return replace(position, whale=to, drift=drift, boats=_tow(sea, position.boats, to))


def submerge(position: FastPosition) -> FastPosition:
    """Play a Submerge."""
    return replace(spend(position, SUBMERGE), submerged=True, stays_under=True)


def surface(position: FastPosition) -> FastPosition:
    """Bring the Whale up."""
    return replace(position, drift=0, submerged=False, stays_under=False)


def dive(position: FastPosition, seat: int) -> FastPosition:
    """Play a Dive against a roped boat."""
    at, crew, ropes, cards = position.boats[seat - 1]
    dived = with_boat(spend(position, DIVE), seat, _hit(FastBoat(at, crew, ropes - 1, cards)))
    return _settled(position, dived, dived.boats)


def land_smash(sea: BoardLookup, position: FastPosition) -> FastPosition:
    """Resolve a smash, once the boats have answered."""
    gap = sea.gap[position.whale]
    boats = tuple(_hit(b) if b.crew and gap[b.at] <= SMASH_REACH else b for b in position.boats)
    return _settled(position, position, boats)


def land_charge(sea: BoardLookup, position: FastPosition, seat: int, space: int) -> FastPosition:
    """Resolve a charge at a space, once the boat that lay there has answered."""
    lunged = replace(position, whale=space, boats=_tow(sea, position.boats, space))
    at, crew, ropes, cards = position.boats[seat - 1]
    if at == space:
        rammed = FastBoat(pushed(sea, space, position.whale), crew, ropes, cards)
        lunged = with_boat(lunged, seat, _hit(rammed))
    return _settled(position, lunged, lunged.boats)


def _tow(sea: BoardLookup, boats: tuple[FastBoat, ...], whale: int) -> tuple[FastBoat, ...]:
    return tuple(FastBoat(towed(sea, b.at, whale), *b[1:]) if b.ropes else b for b in boats)


def _hit(boat: FastBoat) -> FastBoat:
    at, crew, ropes, cards = boat
    return FastBoat(at, crew - 1, ropes, cards) if crew > 1 else FastBoat(at, 0, 0, 0)


def _settled(
    before: FastPosition, after: FastPosition, boats: tuple[FastBoat, ...]
) -> FastPosition:
    hand = after.hand
    if after.seat != WHALE and not boats[after.seat - 1].crew:
        hand = (0,) * len(hand)
    return replace(after, boats=boats, hand=hand, hit_points=before.hit_points - before.is_roped)
