"""What a title tells a page or a mail, so that someone who has never read the rules can play."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from msgspec import Struct

from games.engine.contract.lessons import Lesson
from games.engine.contract.previews import Previews
from games.engine.contract.vocabulary import Vocabulary
from games.engine.scenes.scene import Art

Position = TypeVar("Position")


class Gesture(Struct, frozen=True):
    """How a move is made by hand: a card to pick up, a space to point at, both or neither."""

    card: str | None = None
    space: str | None = None
    # The spaces that it touches, in order, to show before it is sent.
    trail: tuple[str, ...] = ()
    is_discard: bool = False
    # A few words for a small button. Without them, the move is described in full.
    label: str = ""
    # A few more, on how the move turns out.
    remark: str = ""
    # Where the piece ends up, for a move that is shown on the board before it is picked.
    lands: str | None = None
    # What playing the card would achieve in this position. It is shown in place of the card's text.
    gain: str = ""
    # The remark as a picture, for a player who cannot read.
    picture: Art | None = None


@dataclass(frozen=True, kw_only=True)
class Guide(Generic[Position]):
    """A title's cover, its rules in brief, and its help during play."""

    cover: Art
    # The names of the sides, by their first seat; empty if each plays for themselves.
    sides: Mapping[int, str]
    lessons: tuple[Lesson, ...]
    # What a tournament calls a turn in seat 0, which it shares out evenly.
    first_seat: str
    # How often a match with every seat taken waits for someone, on average between `casual` bots.
    usual_waits: int
    # What a seat that has legal moves should do now. It may rest only on what that seat knows.
    prompt: Callable[[Position, int], str]
    gesture: Callable[[Position, int, str], Gesture]

    # (position, seat) -> the everyday words with which that seat's replies are read.
    vocabulary: Callable[[Position, int], Vocabulary[Position]]
    # (view, options, seat) -> what the board shows, for someone who has only text.
    describe_board: Callable[[Any, Any, int], list[str]]
    # The move that a turn of several moves ends with.
    closing_move: str | None = None
    # Without it, a page marks nothing, warns of nothing, and sends each move by itself.
    previews: Previews[Position] = field(default_factory=Previews)
