"""The state of a race, how events change it, and its view."""

from msgspec import Struct
from msgspec.structs import replace

from games.engine.contract.events import Event
from games.engine.contract.title import Viewer
from games.titles.free_willy.rules import events
from games.titles.free_willy.rules.board import Board, FreeWillyOptions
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


class FreeWillyView(Struct, frozen=True):
    """The same for every viewer. `turn`, `spin` and `roll` are null when the match is over."""

    turn: int | None
    spin: int | None
    roll: int | None
    stone: Stone
    pawns: tuple[str, ...]


def initial_position(seats: int, options: FreeWillyOptions) -> Position:
    """Pawns on START, and the vessel on the top arrow."""
    chart = routes_of(options.board)
    return Position(options.board, Stone(chart.channel[chart.top], "down"), (START,) * seats)


def evolve(table: Position, event: Event) -> Position:
    """Apply a fact."""
    match event:
        case events.SpinnerSpun(seat=seat, value=spin):
            return replace(table, turns_begun=table.turns_begun + 1, turn=seat, spin=spin)
        case events.VesselSailed(to=to, heading=heading):
            return replace(table, stone=Stone(to, heading))
        case events.DieRolled(value=roll):
            return replace(table, roll=roll)
        case events.PawnMoved(seat=seat, to=to):
            return halt(_with_pawn(table, seat, to))
        case events.PawnDetected() | events.PawnDrifted() | events.PawnLeapt():
            return _with_pawn(table, event.seat, event.to)
        case events.RaceEnded():
            return replace(table, ended=True)
    raise TypeError(f"Free Willy has no event {type(event).__name__}.")


def halt(table: Position) -> Position:
    """The table with no turn being decided."""
    return replace(table, turn=None, spin=None, roll=None)


def view(table: Position, viewer: Viewer) -> FreeWillyView:
    """Nothing is hidden."""
    return FreeWillyView(table.turn, table.spin, table.roll, table.stone, table.pawns)


def _with_pawn(table: Position, seat: int, space: str) -> Position:
    return replace(table, pawns=(*table.pawns[:seat], space, *table.pawns[seat + 1 :]))
