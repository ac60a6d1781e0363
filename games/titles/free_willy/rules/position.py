"""The state of a race, how events change it, and its view."""

from msgspec import Struct
from msgspec.structs import replace

from games.titles.free_willy.rules import events
from games.titles.free_willy.rules.board import Board
from games.titles.free_willy.rules.options import FreeWillyOptions
from games.titles.free_willy.rules.routes import START, routes_of


class Stone(Struct, frozen=True):
    """Stone's vessel: its space, and which way along the channel it faces."""

    at: str
    heading: events.Heading


class Position(Struct, frozen=True):
    """A race in progress."""

    board: Board
    stone: Stone
    pawns: tuple[str, ...]
    turns_begun: int = 0
    turn: int | None = None
    spin: int | None = None
    roll: int | None = None
    ended: bool = False


def initial_position(seats: int, options: FreeWillyOptions) -> Position:
    """Pawns on START, and the vessel on the top arrow."""
    chart = routes_of(options.board)
    return Position(
        options.board, Stone(chart.channel[chart.top], events.Heading.DOWN), (START,) * seats
    )


def halt(table: Position) -> Position:
    """The table with no turn being decided."""
    return replace(table, turn=None, spin=None, roll=None)
