"""What a title supplies so that its board can be built space by space, with no JSON."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct

from games.engine.scenes.scene import Art, Point

# A space as the options hold it, such as "seaweed", or 4 for a sector of a spinner.
SpaceValue = str | int
# The spaces of each track, by its name. Together they need not make a board that can be played.
Tracks = Mapping[str, Sequence[SpaceValue]]


class SpaceKind(Struct, frozen=True):
    """One kind of space, with its name and picture for people."""

    value: SpaceValue
    name: str
    icon: Art


@dataclass(frozen=True, kw_only=True)
class Track:
    """One list of spaces in a board, such as a path."""

    name: str
    label: str
    # Where to begin, and which way to go.
    hint: str
    # The kinds that can be added, in rows under their headings. The first heading may be empty.
    palette: Mapping[str, tuple[SpaceKind, ...]]
    most: int
    # What the space at an index is called, such as "p7".
    name_at: Callable[[int], str]
    # The first and last space, if they are always the same. They cannot be changed or removed.
    ends: tuple[SpaceKind, SpaceKind] | None = None
    # What a new board has here, besides the ends.
    initial: tuple[SpaceValue, ...] = ()

    @property
    def kinds(self) -> list[SpaceKind]:
        """Those that can be added."""
        return [kind for row in self.palette.values() for kind in row]

    def kind_of(self, value: SpaceValue) -> SpaceKind:
        return next(kind for kind in (*self.kinds, *(self.ends or ())) if kind.value == value)


class Mistake(Struct, frozen=True):
    """What is wrong with one space, as a sentence. `index` is None if the track is empty."""

    track: str
    index: int | None
    text: str


class BoardDrawing(Struct, frozen=True):
    """A picture of a board, with the centre of each space of each track."""

    art: Art
    centres: dict[str, list[Point]]
    space_radius: float


@dataclass(frozen=True, kw_only=True)
class BoardEditor:
    """A board that is one option, which holds a list for each track."""

    option: str
    tracks: tuple[Track, ...]
    # Finds every mistake at once. There is none only if the options accept the board.
    mistakes: Callable[[Tracks], list[Mistake]]
    # Draws any board, whatever its mistakes. It runs in a child process, so it is no lambda.
    draw: Callable[[Tracks], BoardDrawing]

    def track(self, name: str) -> Track:
        return next(track for track in self.tracks if track.name == name)
