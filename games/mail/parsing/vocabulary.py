"""What a reply can say, and what one asked for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

# What may follow a command's word: nothing, a few words, or the rest of the line.
Takes = Literal["nothing", "words", "text"]


@dataclass(frozen=True)
class Vocabulary:
    """What a reply to one mail can say. `read_move` raises `UnreadableMove`."""

    verbs: Sequence[str]
    read_move: Callable[[str], str]
    choices: Sequence[str]
    commands: Mapping[str, Takes]
    # The writer's own names, which sign a mail and are no misspelt move.
    names: Sequence[str] = ()
    # The move that ends a turn of several; None if a turn is one move.
    closing: str | None = None


@dataclass
class Reply:
    """What was asked for. With a `problem`, no move may be played."""

    moves: list[str] = field(default_factory=list)
    commands: list[tuple[str, str]] = field(default_factory=list)
    problem: str = ""
    # The moves as they were typed, and any lines above them.
    typed: list[str] = field(default_factory=list)
    greeting: list[str] = field(default_factory=list)
    # Where reading stopped, if that was within a line or more moves stood below.
    unread: str = ""

    @property
    def is_empty(self) -> bool:
        return not (self.typed or self.commands)
