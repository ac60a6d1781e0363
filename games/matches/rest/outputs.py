"""The shapes of answers that exist only in the API."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from games.engine.match.move_lists import Unplayed
from games.engine.match.record import ShownEvent
from games.matches.play.talk import Line
from games.matches.reading.for_viewer import Match, MatchSummary


class Game(Struct):
    """A title. `options` holds the defaults, and can be sent back as it is."""

    slug: str
    name: str
    summary: str
    seat_counts: tuple[int, ...]
    options: Mapping[str, Any]
    option_help: Mapping[str, str]
    options_schema: Annotated[
        Mapping[str, Any],
        Meta(description="A JSON Schema of the options, with their labels and ranges."),
    ]
    bots: list[str]
    rules_version: int


class GameList(Struct):
    """Every title."""

    results: list[Game]
    next: str | None


class ShownVariant(Struct):
    """A named set of options, which never change. Only a `built_in` one can be rated.

    At a number of seats that `options_by_seats` names, its options replace those in `options`.
    """

    id: str
    game: str
    name: str
    options: Mapping[str, Any]
    options_by_seats: Mapping[str, Mapping[str, Any]]
    seat_counts: tuple[int, ...]
    built_in: bool


class VariantList(Struct):
    """The built-in variants, `standard` first, and then your own, newest first."""

    results: list[ShownVariant]
    next: str | None


class MatchList(Struct):
    """A page of matches, newest first."""

    results: list[MatchSummary]
    next: str | None


class EventList(Struct):
    """A page of events, in order."""

    results: list[ShownEvent]
    next: str | None


class TalkList(Struct):
    """A page of talk, oldest first."""

    results: list[Line]
    next: str | None


class MuteList(Struct):
    """The names of the players whose talk you do not see."""

    results: list[str]
    next: str | None


class MovesAnswer(Match, kw_only=True):
    """The match, with the moves that were taken and any that were not."""

    played: tuple[str, ...]
    unplayed: Unplayed | None
