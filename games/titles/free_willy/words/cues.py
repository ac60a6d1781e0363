"""How a page acts out each event of a race."""

from games.engine.contract.cues import Cue, Ripple, SeenEvent, Sound, SoundName, Spin, Travel
from games.titles.free_willy.art.figures import COLOURS, PAWN_NAMES
from games.titles.free_willy.rules import events
from games.titles.free_willy.rules.movement import route, sail
from games.titles.free_willy.rules.options import FreeWillyOptions
from games.titles.free_willy.rules.routes import routes_of
from games.titles.free_willy.rules.view import FreeWillyView

_VESSEL = "Stone's vessel"
_SPINNER, _DIE = 0, 1


def cues(seen: SeenEvent[FreeWillyOptions, FreeWillyView]) -> list[Cue]:
    """Return the cues for an event."""
    routes, before = routes_of(seen.options.board), seen.before
    match seen.event:
        case events.SpinnerSpun():
            return [Spin(_SPINNER)]
        case events.VesselSailed():
            entered, _ = sail(routes, before.stone, before.spin or 1)
            return [Travel(_VESSEL, (before.stone.at, *entered), "sail")]
        case events.DieRolled():
            return [Spin(_DIE)]
        case events.PawnMoved(seat=seat, to=to) if seen.move:
            counted = route(routes, before.pawns[seat], before.roll or 0, seen.move.move)
            # Meeting Stone cuts the count short.
            passed = counted[: counted.index(to)] if to in counted else []
            return [Travel(_pawn(seat), (before.pawns[seat], *passed, to), "hop", seat)]
        case events.PawnDetected(seat=seat, to=to):
            return _flung(before, seat, to, "alarm")
        case events.PawnDrifted(seat=seat, to=to):
            return _flung(before, seat, to, "splash")
        case events.PawnLeapt(seat=seat, to=to):
            return _flung(before, seat, to, "chime")
    return []


def _flung(before: FreeWillyView, seat: int, to: str, sound: SoundName) -> list[Cue]:
    flight = Travel(_pawn(seat), (before.pawns[seat], to), "fling", seat)
    return [Sound(sound), Ripple(_pawn(seat)), flight]


def _pawn(seat: int) -> str:
    return f"{COLOURS[seat]} {PAWN_NAMES[seat]}"
