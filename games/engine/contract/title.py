"""What a title must supply. Every function is pure: chance arrives as an argument."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Final, Generic, Literal, TypeVar

from msgspec import Struct

from games.engine.contract.board_editor import BoardEditor
from games.engine.contract.chance import Chance
from games.engine.contract.coach import Coach
from games.engine.contract.cues import CuesFor, slide_pieces
from games.engine.contract.events import Event
from games.engine.contract.guide import Guide
from games.engine.contract.options import Options, OptionSpec
from games.engine.contract.plans import SendAheadRules, StandingOrder
from games.engine.contract.summaries import SummariseTurns
from games.engine.contract.team_talk import TeamTalk
from games.engine.contract.variants import STANDARD, STANDARD_VARIANT, Variant
from games.engine.contract.whole_turns import DescribeTurn, OfferTurns
from games.engine.scenes.kit import Kit
from games.engine.scenes.scene import Scene
from games.engine.words.english import slug

Position = TypeVar("Position")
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


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[Options, Position]):
    """How a match is played. A `Position` is the whole truth, secrets included."""

    # Raised whenever `setup` or `decide` would give other events than before.
    version: int
    position_type: type[Position]
    event_types: tuple[type[Event], ...]

    # (seats, options) -> the position before any event.
    initial_position: Callable[[int, Options], Position]
    setup: Callable[[Position, Chance], Sequence[Event]]
    legal: Callable[[Position, int], list[str]]
    # Takes a move as `Words.read_move` gives it. Raises `IllegalMove`.
    decide: Callable[[Position, int, str, Chance], Sequence[Event]]
    # Applies a fact: no rules and no chance.
    evolve: Callable[[Position, Event], Position]
    # The event with its random part picked again, so that a record can be checked with no rules.
    redraw: Callable[[Position, Event, Chance], Event]

    waiting_on: Callable[[Position], tuple[int, ...]]
    # A value that changes whenever a new turn begins.
    turn_of: Callable[[Position], object]
    # The number of the round being played, from 1. In a round every seat has a turn.
    round_of: Callable[[Position], int]
    # The seat whose turn it is. Any other that is waited on is answering it.
    turn_holder: Callable[[Position], int | None]
    # Seats with the same side win together.
    side_of: Callable[[int], int]
    outcome: Callable[[Position], Outcome | None]
    # The position as it looks when a match stops short.
    halt: Callable[[Position], Position]

    # Whether a limit on turns or rounds ended the match, because play had not.
    ran_out: Callable[[Position], bool] = lambda position: False
    orders: Mapping[str, StandingOrder[Position]] = field(default_factory=dict)
    # None if turns cannot be sent ahead.
    send_ahead: SendAheadRules[Position] | None = None


@dataclass(frozen=True, kw_only=True)
class Secrets(Generic[Position, View]):
    """Who may know what. A `View` is the part of a position that one viewer may know."""

    hides_something: bool
    view_type: type[View]
    view: Callable[[Position, Viewer], View]
    redact: Callable[[Event, Viewer], Event]
    # What others are shown in place of a hidden move; None for an open one.
    conceal: Callable[[Position, int, str], str | None]


@dataclass(frozen=True, kw_only=True)
class Words(Generic[Position]):
    """Reading what players type, and saying in English what happens."""

    # Turns what someone typed into notation. Raises `UnreadableMove`.
    read_move: Callable[[Position, str], str]
    describe_move: Callable[[Position, int, str], str]
    # (a redacted event, the players' names by seat) -> a sentence.
    describe_event: Callable[[Event, Sequence[str]], str]
    describe_seat: Callable[[int, Sequence[str]], str]
    guide: Guide[Position]
    # Without it, each legal move is offered as a whole turn.
    offer_turns: OfferTurns | None = None
    # Without it, the sentences of a turn's events are joined.
    describe_turn: DescribeTurn | None = None
    # The last turns in a few words, for a phone. Without it, each turn's whole line is shown.
    summarise_turns: SummariseTurns | None = None
    # How a page acts out an event.
    cues: CuesFor = slide_pieces
    # (the last view, the names by seat) -> why play ended. Without it, the last event says why.
    describe_ending: Callable[[Any, Sequence[str]], str] | None = None


@dataclass(frozen=True, kw_only=True)
class Artwork(Generic[Options, View]):
    """What a match looks like. Both are made from a view, so neither can show a secret."""

    scene: Callable[[View, Options], Scene]
    kit: Callable[[View, Options, Scene], Kit]


@dataclass(frozen=True, kw_only=True)
class Bots:
    """A bot for each level, and the coach that reviews moves for the analysis."""

    levels: Mapping[str, Bot]
    coach: Coach
    # None if bots heed no talk.
    team_talk: TeamTalk | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Title(Generic[Options, Position, View]):
    """A game that Spyhop can host."""

    slug: str
    name: str
    summary: str
    seat_counts: tuple[int, ...]

    options: OptionSpec[Options]
    rules: Rules[Options, Position]
    secrets: Secrets[Position, View]
    words: Words[Position]
    art: Artwork[Options, View]
    bots: Bots
    # None if no option is a board that is built space by space.
    board_editor: BoardEditor | None = None
    # Those that come with the title, besides the standard one. Once released, none may change.
    variants: tuple[Variant, ...] = ()

    @property
    def built_in_variants(self) -> tuple[Variant, ...]:
        return (STANDARD_VARIANT, *self.variants)

    @property
    def offered_variants(self) -> list[Variant]:
        """The built-in variants as pages and mail list them. The first is chosen to begin with."""
        return sorted(self.built_in_variants, key=lambda variant: not variant.is_recommended)

    @property
    def recommended_variant(self) -> Variant | None:
        return next((variant for variant in self.variants if variant.is_recommended), None)

    def variant_played(self, named: str | None, options: Options, seats: int) -> str | None:
        """The id to show for a match that was set up with these options, or by naming a variant.

        The default options count as `standard` if there is another built-in variant.
        """
        if named is None and self.variants and options == self.options.read({}, seats):
            return STANDARD
        return named

    def name_with(self, variant_id: str | None) -> str:
        """The title's name, and after it that of a built-in variant other than the standard."""
        variant = next((one for one in self.variants if one.id == variant_id), None)
        return f"{self.name} ({variant.name})" if variant else self.name

    def built_in_variant(self, given: str) -> Variant | None:
        """Find a built-in variant by its id or name, in any letter case."""
        typed = slug(given)
        return next((v for v in self.built_in_variants if typed in (v.id, slug(v.name))), None)

    def seat_counts_of(self, variant: Variant) -> tuple[int, ...]:
        """The numbers of seats with which a variant can be played."""
        return variant.seat_counts or self.seat_counts

    def sides(self, seats: int) -> list[tuple[int, ...]]:
        """The seats of each side."""
        side_of = self.rules.side_of
        sides = sorted(set(map(side_of, range(seats))))
        return [tuple(s for s in range(seats) if side_of(s) == side) for side in sides]


AnyTitle = Title[Any, Any, Any]
