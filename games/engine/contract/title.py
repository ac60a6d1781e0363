"""What a title must supply. Every function is pure: chance arrives as an argument."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Final, Generic, Literal, TypeVar

from msgspec import Struct

from games.engine.contract.chance import Chance
from games.engine.contract.coach import Coach
from games.engine.contract.events import Event
from games.engine.contract.guide import Guide
from games.engine.contract.plans import SendAheadRules, StandingOrder
from games.engine.scenes.kit import Kit
from games.engine.scenes.scene import Scene

Options = TypeVar("Options")
Table = TypeVar("Table")
View = TypeVar("View")

# A seat, a spectator (None), or anyone at all once the match has finished.
Viewer = int | Literal["all"] | None
SEES_ALL: Final = "all"

# Given one seat's view as JSON data with `options` added, the seat, and its legal moves.
Bot = Callable[[dict[str, Any], int, list[str], Random], str]


class Outcome(Struct, frozen=True):
    """Who won by the title's own rules, and each seat's place."""

    winners: tuple[int, ...]
    places: tuple[int, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class Title(Generic[Options, Table, View]):
    """A set of rules. A `Table` is the whole truth; a `View` is what one viewer may know."""

    slug: str
    name: str
    summary: str
    seat_counts: tuple[int, ...]
    hides_something: bool
    # Raised whenever `setup` or `decide` would give other events than before.
    rules_version: int

    options_type: type[Options]
    table_type: type[Table]
    view_type: type[View]
    event_types: tuple[type[Event], ...]

    option_defaults: Mapping[str, object]
    option_help: Mapping[str, str]
    # (what was given, seats) -> the full options. Raises `BadOption`.
    read_options: Callable[[object, int], Options]

    # The table as it comes out of the box, before any event.
    unbox: Callable[[int, Options], Table]
    setup: Callable[[Table, Chance], Sequence[Event]]
    legal: Callable[[Table, int], list[str]]
    # Takes a move as `read_move` gives it. Raises `IllegalMove`.
    decide: Callable[[Table, int, str, Chance], Sequence[Event]]
    # Applies a fact: no rules and no chance.
    evolve: Callable[[Table, Event], Table]
    # The event with its random part picked again, so that a record can be checked with no rules.
    redraw: Callable[[Table, Event, Chance], Event]

    waiting_on: Callable[[Table], tuple[int, ...]]
    # A value that changes whenever a new turn begins.
    turn_of: Callable[[Table], object]
    # The number of the round being played, from 1. In a round every seat has a turn.
    round_of: Callable[[Table], int]
    # The seat whose turn it is. Any other that is waited on is answering it.
    turn_holder: Callable[[Table], int | None]
    # Seats with the same side win together.
    side_of: Callable[[int], int]
    outcome: Callable[[Table], Outcome | None]
    # The table as it looks when a match stops short.
    halt: Callable[[Table], Table]

    orders: Mapping[str, StandingOrder[Table]] = field(default_factory=dict)
    # None if turns cannot be sent ahead.
    foresight: SendAheadRules[Table] | None = None

    view: Callable[[Table, Viewer], View]
    redact: Callable[[Event, Viewer], Event]
    # What others are shown in place of a hidden move; None for an open one.
    conceal: Callable[[Table, int, str], str | None]

    # Turns what someone typed into notation. Raises `UnreadableMove`.
    read_move: Callable[[Table, str], str]
    describe_move: Callable[[Table, int, str], str]
    # (a redacted event, the players' names by seat) -> a sentence.
    describe_event: Callable[[Event, Sequence[str]], str]
    describe_seat: Callable[[int, Sequence[str]], str]

    scene: Callable[[View, Options], Scene]
    kit: Callable[[View, Options, Scene], Kit]
    guide: Guide[Table]
    bots: Mapping[str, Bot]
    coach: Coach

    def sides(self, seats: int) -> list[tuple[int, ...]]:
        """The seats of each side."""
        sides = sorted(set(map(self.side_of, range(seats))))
        return [tuple(s for s in range(seats) if self.side_of(s) == side) for side in sides]


AnyTitle = Title[Any, Any, Any]
