"""The position of a White Whale match, secrets included."""

from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from games.titles.white_whale.rules.cards import pile_of
from games.titles.white_whale.rules.events import AttackCard, Winner
from games.titles.white_whale.rules.hexes import centre
from games.titles.white_whale.rules.options import WhiteWhaleOptions

WHALE: Final = 0
FULL_CREW = 3
WHALE_HAND = WHALE_PLAYS = 4
WHALE_STEPS = 3

# In "start" the Whale chooses its space, in "swim" it swims, in "act" a boat rows or anyone plays
# cards, and in "dodge" boats answer an attack. It is no enum, because `legal` compares it for every
# candidate move, and looking up an enum's member is slow on Python 3.11.
Phase = Literal["start", "swim", "act", "dodge", "over"]
Cards = tuple[str, ...]


class Whale(Struct, frozen=True):
    """The Whale. Its spaces are empty text until it has started."""

    hit_points: int
    at: str = ""
    last_seen: str = ""
    drift: int = 0
    submerged: bool = False
    stays_under: bool = False


class Boat(Struct, frozen=True):
    """A whaling boat."""

    seat: int
    at: str
    crew: int = FULL_CREW
    ropes: int = 0


class Piles(Struct, frozen=True):
    """A side's cards, sorted. The deck has no order: each draw picks from what is left."""

    draw: Cards
    discard: Cards = ()


class Attack(Struct, frozen=True):
    """A charge or smash that waits for answers. `space` is null for a smash."""

    card: AttackCard
    space: str | None
    waiting_on: tuple[int, ...]


class Position(Struct, frozen=True):
    """Where every piece and card is, and whose turn it is. `hands` is by seat."""

    radius: int
    round_limit: int
    whale: Whale
    boats: tuple[Boat, ...]
    hands: tuple[Cards, ...]
    whale_cards: Piles
    whaler_cards: Piles
    round: int = 1
    turn: int | None = WHALE
    phase: Phase = "start"
    steps_left: int = 0
    plays_left: int = 0
    keen_eye: bool = False
    attack: Attack | None = None
    winner: Winner | None = None

    def boat(self, seat: int) -> Boat:
        return self.boats[seat - 1]

    def piles(self, seat: int) -> Piles:
        return self.whale_cards if seat == WHALE else self.whaler_cards

    @property
    def ropes(self) -> int:
        return sum(boat.ropes for boat in self.boats)

    @property
    def crewed(self) -> list[Boat]:
        return [boat for boat in self.boats if boat.crew]


def initial_position(seats: int, options: WhiteWhaleOptions) -> Position:
    """Put the boats on the centre, with both decks whole."""
    return Position(
        radius=options.radius,
        round_limit=options.round_limit,
        whale=Whale(options.hit_points),
        boats=tuple(Boat(seat, centre(options.radius)) for seat in range(1, seats)),
        hands=((),) * seats,
        whale_cards=Piles(pile_of(options.whale_deck)),
        whaler_cards=Piles(pile_of(options.whaler_deck)),
    )


def halt(position: Position) -> Position:
    """The position with no turn being played."""
    return replace(
        position, phase="over", turn=None, steps_left=0, plays_left=0, keen_eye=False, attack=None
    )
