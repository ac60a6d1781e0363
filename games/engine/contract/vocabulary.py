"""The everyday words for a title's moves, with which a reply by mail is read.

Phrases are written in one string, in lower case, with commas between them and no apostrophes.
Brackets give alternatives: "end (my|the|) turn" is three phrases. Regular endings ("rows",
"rowing", "rowed") need not be listed.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Generic, TypeVar

Position = TypeVar("Position")


class Target(StrEnum):
    """What follows a verb in the title's notation."""

    NONE = "none"
    SPACE = "space"
    SEAT = "seat"
    # The name of another verb.
    CARD = "card"
    NUMBER = "number"


@dataclass(frozen=True)
class Aim:
    """Where a player wants to go, when they name no space. Any part may be missing."""

    direction: str | None = None
    seat: int | None = None
    steps: int | None = None


@dataclass(frozen=True, kw_only=True)
class Vocabulary(Generic[Position]):
    """The words for one seat in one position. Nothing in it may rest on a secret from that seat."""

    # A move in notation is one of these verbs, and then its target.
    verbs: Mapping[str, Target]
    # Phrases -> the verbs that they may mean, or else one whole move.
    actions: Mapping[str, tuple[str, ...]]
    # The same, for phrases that only suggest a move. It is proposed, and never played at once.
    hints: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # Verbs that are meant only when no other fits, as "path" does not mean "path stop".
    marked_verbs: Collection[str] = ()
    # Things in the game. They change nothing in a move, but show that a sentence is about one.
    nouns: str = ""
    # Other phrases that change nothing, where they would otherwise be misread.
    fillers: str = ""

    # Phrases -> a seat or a space. Players' names and spaces such as "e5" are always known.
    seats: Mapping[str, int] = field(default_factory=dict)
    spaces: Mapping[str, str] = field(default_factory=dict)
    # (position, a legal move) -> the spaces, seats and numbers that may be named along with it.
    details: Callable[[Position, str], Collection[str]] = lambda position, move: ()

    # The verb that a space alone stands for.
    travel_verb: str | None = None
    # Loose verbs of going, such as "scoot". They stand for `travel_verb` only before a space.
    manner: str = ""
    # Where the seat's piece is, so that it can be told to stay there.
    own_space: Callable[[Position], str | None] = lambda position: None
    # Phrases -> the direction of an `Aim`.
    directions: Mapping[str, str] = field(default_factory=dict)
    # (position, a legal move, aim) -> how well the move fits, the higher the better.
    fit: Callable[[Position, str, Aim], float] = lambda position, move, aim: 0
    # Words that leave the space to us, as "dodge" does. The move that fits best is played.
    open_words: Collection[str] = ()
