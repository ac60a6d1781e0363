"""A kit: what a title adds to its scene so that people can play with no service to referee.

The tabletop is measured in inches from its middle, x to the right and y away from the near seats,
within 26 by 16 each way. What lies on a mat is measured in the pixels of that mat's artwork.
"""

from collections.abc import Mapping
from importlib.resources import files

from msgspec import Struct

from games.engine.contract.lessons import Lesson
from games.engine.scenes.scene import Art, Counter, Point, Space
from games.engine.scenes.solids import Solid, Vector

BOARD = "Board"
# The spaces of a deck's mat.
DRAW, DISCARD = "draw", "discard"


class Mat(Struct, frozen=True):
    """A board or sheet. It is made as large as fits its `room`, and is no deeper than wide."""

    name: str
    art: Art
    centre: Point
    room: tuple[float, float]
    spaces: tuple[Space, ...]
    # Millimetres to a pixel in the printed kit, which leaves it out if there are none.
    print_scale: float | None = None
    # The one seat that may see what lies on it.
    private_to: int | None = None


class Token(Struct, frozen=True):
    """A flat round piece on a mat."""

    name: str
    art: Art
    size: float
    at: Point
    mat: str = BOARD
    # Degrees clockwise from upright.
    turned: float = 0
    underside: Art | None = None
    # A spinner's arrow: fixed in place, and turned by the script.
    is_pinned: bool = False


class Crew(Struct, frozen=True):
    """People who ride on a figure and can be taken off. They are called `name` 1, 2 and so on."""

    name: str
    solid: Solid
    # Level places along the middle of the figure. The first `aboard` of them are taken.
    seats: tuple[Vector, ...]
    aboard: int
    # The mat where the lost ones stand. It has a space for each.
    mat: str


class Figure(Struct, frozen=True):
    """A piece in three dimensions. On screen it replaces the pawn or token of the same name.

    It fills a space that it has to itself, and shrinks to share one.
    """

    name: str
    solid: Solid
    # The name of its space, or the point where it waits beside the spaces.
    at: str | Point
    mat: str = BOARD
    # Degrees clockwise from pointing away from the near seats.
    turned: float = 0
    is_sunk: bool = False
    crew: Crew | None = None


class Track(Struct, frozen=True):
    """A count kept with markers: `value` of them in the holes, and the rest among the spares."""

    mat: str
    marker: str
    rgb: str
    size: float
    holes: tuple[Point, ...]
    spares: tuple[Point, ...]
    value: int


class Button(Struct, frozen=True):
    """A button in Tabletop Simulator. `action` names its function in the script's `ACTIONS`."""

    label: str
    action: str
    tooltip: str
    centre: Point


class Kit(Struct, frozen=True, kw_only=True):
    """The tabletop for one viewer. The first mat shows the scene's board, where pawns stand."""

    mats: tuple[Mat, ...]
    tokens: tuple[Token, ...]
    buttons: tuple[Button, ...]
    figures: tuple[Figure, ...] = ()
    tracks: tuple[Track, ...] = ()
    counters: tuple[tuple[Counter, Point], ...] = ()
    # For each of the scene's dice, its place; and for each of its decks, the name of its mat.
    dice: tuple[Point, ...] = ()
    deck_mats: tuple[str, ...] = ()

    # The title's Lua, its `CONSTANTS`, and the first value of the `state` that a save keeps.
    script: str
    script_constants: Mapping[str, object]
    script_state: Mapping[str, object]

    # The rulebook, and how to use the kit in Tabletop Simulator and on paper.
    rules: tuple[Lesson, ...]
    on_screen: tuple[Lesson, ...]
    on_paper: str
    # Pieces that stand in on paper for what a screen counts: a name, a picture and how many.
    paper_tokens: tuple[tuple[str, Art, int], ...] = ()
    # Mats that only the printed kit has: a name, a picture and its width in millimetres.
    paper_mats: tuple[tuple[str, Art, float], ...] = ()
    # Where the kit differs from the match, because the viewer may not know the truth.
    guesses: tuple[str, ...] = ()

    def mat(self, name: str) -> Mat:
        return next(mat for mat in self.mats if mat.name == name)


def read_lua(package: str, name: str) -> str:
    """Read a Lua file that is kept in a package."""
    return files(package).joinpath(name).read_text(encoding="utf-8")


def spot(name: str, at: Point, radius: float) -> Space:
    """Make a space that holds one piece, at its centre."""
    return Space(name, at, (at,), radius)
