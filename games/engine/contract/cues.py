"""Cues: how a page acts an event out, in terms that are the same for every title.

Pieces, spaces and cards go by the names that the title's scene gives them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from games.engine.contract.events import Event, MovePlayed
from games.engine.scenes.scene import Art

Options = TypeVar("Options")
View = TypeVar("View")

# A piece hops on each space, sails smoothly through them, or is flung over them.
Gait = Literal["hop", "sail", "fling"]
SoundName = Literal["alarm", "card", "chime", "splash", "thud", "whoosh"]


class Travel(Struct, frozen=True):
    """A piece goes along some spaces, from the one that it was on. It leaves a trail."""

    piece: str
    spaces: tuple[str, ...]
    gait: Gait
    # The seat whose piece it is. None for a piece that is nobody's.
    seat: int | None = None


class Throw(Struct, frozen=True):
    """A thing flies from one piece to another. Its picture points to the right."""

    thing: Art
    origin: str
    target: str


class Hit(Struct, frozen=True):
    """A piece's score changes by `amount`, which is negative for damage."""

    piece: str
    amount: int


class Ripple(Struct, frozen=True):
    """Rings spread from a piece, to draw the eye to it."""

    piece: str


class ShowCard(Struct, frozen=True):
    """A card is held up for everyone to see, and goes to the piece that played it."""

    card: str
    piece: str


class Spin(Struct, frozen=True):
    """A spinner is spun or a die is rolled. They are numbered from 0, spinners first."""

    dial: int


class Sound(Struct, frozen=True):
    """A sound starts, and the next cue does not wait for it."""

    name: SoundName


class Slide(Struct, frozen=True):
    """Every piece that has moved slides straight to its new place."""


Cue = Travel | Throw | Hit | Ripple | ShowCard | Spin | Sound | Slide


@dataclass(frozen=True, kw_only=True)
class SeenEvent(Generic[Options, View]):
    """One of a title's events as a viewer saw it. Nothing here is hidden from that viewer."""

    event: Event
    # The move that caused it, or None while the match is being set up.
    move: MovePlayed | None
    before: View
    after: View
    options: Options


# The cues are acted out one after another. An event with none is not shown by itself.
CuesFor = Callable[[SeenEvent[Any, Any]], Sequence[Cue]]


def slide_pieces(seen: SeenEvent[Any, Any]) -> Sequence[Cue]:
    """The cues of a title that gives none of its own."""
    return [Slide()] if seen.before != seen.after else []
