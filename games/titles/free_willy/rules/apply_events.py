"""How each event changes the position: no rules and no chance."""

from msgspec.structs import replace

from games.engine.contract.events import Event
from games.titles.free_willy.rules import events
from games.titles.free_willy.rules.position import Position, Stone, halt


def evolve(position: Position, event: Event) -> Position:
    """Return the position after an event."""
    match event:
        case events.SpinnerSpun(seat=seat, value=spin):
            return replace(position, turns_begun=position.turns_begun + 1, turn=seat, spin=spin)
        case events.VesselSailed(to=to, heading=heading):
            return replace(position, stone=Stone(to, heading))
        case events.DieRolled(value=roll):
            return replace(position, roll=roll)
        case events.PawnMoved(seat=seat, to=to):
            return halt(_with_pawn(position, seat, to))
        case events.PawnDetected() | events.PawnDrifted() | events.PawnLeapt():
            return _with_pawn(position, event.seat, event.to)
        case events.RaceEnded():
            return replace(position, ended=True)
    raise TypeError(f"Free Willy has no event {type(event).__name__}.")


def _with_pawn(position: Position, seat: int, space: str) -> Position:
    return replace(position, pawns=(*position.pawns[:seat], space, *position.pawns[seat + 1 :]))
