"""A scene: the components of a title and where they lie, for anything that draws a match.

Points are in the pixels of the board's artwork, from its top left corner.
"""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

Point = tuple[float, float]
Colour = Literal["Red", "White", "Green", "Blue"]

RGB: dict[Colour, str] = {
    "Red": "#da1a18",
    "White": "#ffffff",
    "Green": "#31b32b",
    "Blue": "#1e87ff",
}


class Art(Struct, frozen=True):
    """A picture: SVG elements in a box of `width` by `height`."""

    width: int
    height: int
    body: str


class Space(Struct, frozen=True):
    """A space on the board, with a spot for each piece so that pieces can share it."""

    name: str
    centre: Point
    spots: tuple[Point, ...]
    radius: float
    is_hex: bool = False


class Pawn(Struct, frozen=True):
    """A seat's standing piece."""

    seat: int
    name: str
    art: Art
    space: str
    at: Point
    size: float


class Disc(Struct, frozen=True):
    """A piece that lies flat on a table. It lies beside the board while `at` is None."""

    name: str
    art: Art
    size: float
    space: str | None = None
    at: Point | None = None
    # Degrees clockwise from upright.
    turned: float = 0
    note: str = ""
    # The seat that moves it. None for a piece that is nobody's.
    seat: int | None = None


class Die(Struct, frozen=True):
    """A six-sided die. It has no value until it is rolled."""

    value: int | None


class Spinner(Struct, frozen=True):
    """A spinner's sectors, and what it last gave."""

    sectors: tuple[int, ...]
    value: int | None


class Tie(Struct, frozen=True):
    """Ropes between two pieces, by their names."""

    ends: tuple[str, str]
    count: int


class AreaKind(StrEnum):
    """Why an area is pointed out."""

    # A hidden piece is somewhere in it.
    UNSEEN = "unseen"
    # An attack is about to strike it.
    DANGER = "danger"


class Area(Struct, frozen=True):
    """Spaces to point out: where something unseen may be, or where it is dangerous to stay."""

    kind: AreaKind
    spaces: tuple[str, ...]


class Badge(Struct, frozen=True):
    """A seat's role, picture and standing. `gauge` is a name, a value and its maximum."""

    role: str
    art: Art
    facts: tuple[str, ...]
    gauge: tuple[str, int, int] | None = None
    # In a race: how far the seat has come, from 0 to 1.
    progress: float | None = None
    # How the seat stands. Level seats share a place, and so do the seats of one side.
    place: int | None = None
    # The seat takes no turns for now.
    is_out: bool = False

    def change_since(self, earlier: "Badge") -> int:
        """What the gauge has gained or lost. It is 0 if there is no gauge."""
        return self.gauge[1] - earlier.gauge[1] if self.gauge and earlier.gauge else 0


class Counter(Struct, frozen=True):
    """A number that the players keep track of."""

    name: str
    value: int


class Face(Struct, frozen=True):
    """One kind of card."""

    card: str
    name: str
    effect: str
    art: Art
    # A square picture with no words, for where the whole card would be too small to read.
    icon: Art | None = None


class Hand(Struct, frozen=True):
    """A seat's cards. `cards` is None when the viewer may not see them."""

    seat: int
    size: int
    cards: tuple[str, ...] | None


class Deck(Struct, frozen=True):
    """A deck. `unseen` is the draw pile and the hidden hands together, sorted."""

    name: str
    back: Art
    faces: tuple[Face, ...]
    unseen: tuple[str, ...]
    discard: tuple[str, ...]
    hands: tuple[Hand, ...]


class Scene(Struct, frozen=True, kw_only=True):
    """The board and every component, as one viewer may know them."""

    board: Art
    # The part of the board that is played on: left, top, width and height.
    focus: tuple[float, float, float, float]
    spaces: tuple[Space, ...]
    colours: tuple[Colour, ...]
    # How wide a flat picture draws a piece that is alone on its space. None fits it inside.
    piece_width: float | None = None
    pawns: tuple[Pawn, ...] = ()
    discs: tuple[Disc, ...] = ()
    dice: tuple[Die, ...] = ()
    spinners: tuple[Spinner, ...] = ()
    ties: tuple[Tie, ...] = ()
    areas: tuple[Area, ...] = ()
    badges: tuple[Badge, ...] = ()
    counters: tuple[Counter, ...] = ()
    # The round that is being played and the last that can be, if they are counted.
    rounds: tuple[int, int] | None = None
    decks: tuple[Deck, ...] = ()
    # What the pieces alone do not say, such as whose turn it is.
    notes: tuple[str, ...] = ()
