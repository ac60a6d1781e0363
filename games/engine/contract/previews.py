"""What a title tells a page about moves that have not been made yet."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import Struct

from games.engine.scenes.scene import Art

Position = TypeVar("Position")


class Mark(Struct, frozen=True):
    """A space to point out: for the damage done from it, as safe, or else as within reach."""

    space: str
    damage: int = 0
    # It is shown while this card is picked up, or while none is.
    card: str | None = None
    # A small picture of what the damage takes away.
    icon: Art | None = None
    is_safe: bool = False


class Marks(Struct, frozen=True):
    """Marks, and a sentence that explains those that are shown while no card is picked up."""

    marks: tuple[Mark, ...] = ()
    legend: str = ""


@dataclass(frozen=True, kw_only=True)
class Previews(Generic[Position]):
    """A title's answers to "what would happen?". Each default says nothing.

    The other functions are given the position from `known_position`, so they can show no secret.
    """

    # (a seat's view, options, seat) -> a position that holds only what the view shows.
    # A title that hides nothing needs none.
    known_position: Callable[[Any, Any, int], Position] | None = None
    # (position, seat, a legal move) -> the position after it. None if the move must be sent first,
    # because it reveals something, draws on chance, ends the turn, or must be answered.
    lay_out: Callable[[Position, int, str], Position | None] = lambda position, seat, move: None
    # (position, a seat that is waited on) -> what to point out on the board.
    marks: Callable[[Position, int], Marks] = lambda position, seat: Marks()
    # (position, seat, a legal move) -> why the player may regret it, or "".
    warning: Callable[[Position, int, str], str] = lambda position, seat, move: ""
    # (position, seat, a card that it holds and cannot play) -> the refusal of the typed move.
    why_unplayable: Callable[[Position, int, str], str] = lambda position, seat, card: ""
    # (position, seat) -> why the seat gets no turns, or "".
    why_skipped: Callable[[Position, int], str] = lambda position, seat: ""
