"""The position of a Free Willy match."""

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
    """Where the vessel and the pawns are, and the turn that is being played."""

    board: Board
    stone: Stone
    pawns: tuple[str, ...]
    turns_begun: int = 0
    turn: int | None = None
    spin: int | None = None
    roll: int | None = None
    ended: bool = False


def initial_position(seats: int, options: FreeWillyOptions) -> Position:
    """Put the pawns on START, and the vessel on the top arrow."""
    routes = routes_of(options.board)
    return Position(
        options.board, Stone(routes.channel[routes.top], events.Heading.DOWN), (START,) * seats
    )


def halt(position: Position) -> Position:
    """The position with no turn being played."""
    return replace(position, turn=None, spin=None, roll=None)
