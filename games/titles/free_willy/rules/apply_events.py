"""How each event changes the position: no rules and no chance."""

from msgspec.structs import replace

from games.engine.contract.events import Event
from games.titles.free_willy.rules import events
from games.titles.free_willy.rules.position import Position, Stone, halt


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


def _with_pawn(table: Position, seat: int, space: str) -> Position:
    return replace(table, pawns=(*table.pawns[:seat], space, *table.pawns[seat + 1 :]))
