"""What a reply is read against, and the result of reading it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any

from games.engine.contract.title import AnyTitle
from games.engine.contract.vocabulary import Vocabulary
from games.engine.contract.whole_turns import TurnChoice
from games.engine.words.turn_choices import turn_choices

# Moves in notation, in the order that they are played.
Moves = tuple[str, ...]


class Takes(Enum):
    """What may follow a command's word."""

    NOTHING = auto()
    WORDS = auto()
    # The rest of the line.
    TEXT = auto()


@dataclass(frozen=True)
class SeatContext:
    """One seat's choice in one position, as the mail that is being answered put it."""

    title: AnyTitle
    position: Any
    seat: int
    # The players' names, by seat.
    names: Sequence[str] = ()
    # What each number in that mail stands for, from 1.
    choices: Sequence[Moves] = ()
    # What "yes" plays; empty if that mail proposed nothing.
    proposal: Moves = ()
    # The turn is sent ahead, so a move that is illegal now may be legal when its time comes.
    is_ahead: bool = False
    # The match's options, from which the choices' labels and sentences are worked out again.
    options: Any = None

    @cached_property
    def offered(self) -> Sequence[TurnChoice]:
        """The choices with their words; empty if that mail numbered other moves than a notice."""
        if self.options is None or self.seat not in self.title.rules.waiting_on(self.position):
            return ()
        offered = turn_choices(self.title, self.position, self.options, self.seat)
        return offered if [choice.moves for choice in offered] == list(self.choices) else ()

    @cached_property
    def vocabulary(self) -> Vocabulary[Any]:
        return self.title.words.guide.vocabulary(self.position, self.seat)

    @property
    def closing_move(self) -> str | None:
        return self.title.words.guide.closing_move

    @cached_property
    def takes_several_moves(self) -> bool:
        """It is the seat's own turn, in a title whose turns have several moves."""
        is_own_turn = self.title.rules.turn_holder(self.position) == self.seat
        return (
            bool(self.closing_move)
            and is_own_turn
            and self.vocabulary.own_space(self.position) is not None
        )


@dataclass(frozen=True)
class ReplyContext:
    """All that a reply to one mail can say. With no `decision`, it can give only commands."""

    commands: Mapping[str, Takes]
    decision: SeatContext | None = None
    # The writer's own names, which sign a mail.
    own_names: Sequence[str] = ()


@dataclass
class Reply:
    """What a reply asks for. At most one of `moves` and `readings` is filled."""

    # These were understood in full, and are to be played.
    moves: list[str] = field(default_factory=list)
    # What may have been meant, to put to the player.
    readings: list[Moves] = field(default_factory=list)
    # Why nothing is played, if the reply spoke of a move.
    problem: str = ""
    # Each is a command's word, and the words that followed it.
    commands: list[tuple[str, str]] = field(default_factory=list)
    # The parts of the reply that spoke of a move, as they were typed.
    typed: list[str] = field(default_factory=list)
    # The first line that is no command, to quote if nothing was found.
    first_line: str = ""
    # There is more than commands and courtesy, so a "yes" or "no" may not be the whole answer.
    has_more_text: bool = False

    @property
    def is_about_a_move(self) -> bool:
        return bool(self.moves or self.readings or self.problem)

    @property
    def is_empty(self) -> bool:
        return not (self.is_about_a_move or self.commands)
