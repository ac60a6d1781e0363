"""Putting moves and events into words."""

from collections.abc import Sequence

from games.engine.contract.events import Event
from games.titles.free_willy.art.figures import PAWN_NAMES
from games.titles.free_willy.rules import events
from games.titles.free_willy.rules.board import COLOURS
from games.titles.free_willy.rules.movement import move_events, route
from games.titles.free_willy.rules.position import Position
from games.titles.free_willy.rules.routes import FINISH, START, routes_of
from games.titles.free_willy.rules.view import FreeWillyView

# The channel winds, so "up" and "down" would often be wrong of the picture.
BOUND_FOR = {events.Heading.UP: "FINISH", events.Heading.DOWN: "START"}


def describe_move(position: Position, seat: int, move: str) -> str:
    """Say what a legal move would do."""
    routes, roll = routes_of(position.board), position.roll or 0
    spaces = route(routes, position.pawns[seat], roll, move)
    way = "along the path" if move.startswith("path") else "up the channel"
    last = move_events(routes, position.pawns, position.stone, seat, roll, move)[-1]
    if isinstance(last, events.PawnDetected):
        going = f"Make for {place(spaces[-1])} {way}"
        return f"{going}, meet Stone on {place(last.at)}, and go back to the seaweed on {last.to}"
    if move.endswith("stop"):
        return f"Stop on {place(spaces[-1])}" + ("" if move == "path stop" else f", {way}")
    going = f"Go {len(spaces)} {way} to {place(spaces[-1])}"
    if isinstance(last, events.PawnDrifted):
        return f"{going}, where a buoy sends you back to {place(last.to)}"
    if isinstance(last, events.PawnLeapt):
        return f"{going}, where Willy takes you to the leader on {place(last.to)}"
    return f"{going} and win" if last.to == FINISH else going


def describe_seat(seat: int, names: Sequence[str]) -> str:
    """Name a player, with their pawn if another seat has the same name."""
    return f"{names[seat]} ({PAWN_NAMES[seat]})" if names.count(names[seat]) > 1 else names[seat]


def describe_event(event: Event, names: Sequence[str]) -> str:
    """Put an event into a sentence."""
    who = describe_seat(getattr(event, "seat", 0), names)
    match event:
        case events.SpinnerSpun(value=value):
            return f"{who} spun {value}."
        case events.VesselSailed(to=to, heading=heading):
            return f"Stone's vessel sailed to {place(to)} and is heading for {BOUND_FOR[heading]}."
        case events.DieRolled(value=value):
            return f"{who} rolled {value}."
        case events.PawnMoved(to=to):
            return f"{who} moved to {place(to)}."
        case events.PawnDetected(at=at, to=to):
            return f"Stone detected {who} on {place(at)}, and the pawn hid in the seaweed on {to}."
        case events.PawnDrifted(to=to):
            return f"A buoy sent {who} back to {place(to)}."
        case events.PawnLeapt(to=to):
            return f"Willy took {who} to the leader on {place(to)}."
        case events.RaceEnded(reason=events.EndReason.FINISH):
            return "A pawn reached FINISH, so the race is over."
        case events.RaceEnded():
            return "The turns ran out, so the race is over."
    raise TypeError(f"Free Willy has no event {type(event).__name__}.")


def describe_ending(view: FreeWillyView, names: Sequence[str]) -> str:
    """Say why a race that was played out ended."""
    if FINISH in view.pawns:
        return f"{describe_seat(view.pawns.index(FINISH), names)} reached FINISH first."
    return "The turns ran out, so whoever is furthest along wins."


def place(space: str) -> str:
    """Name a space in a sentence."""
    if space in COLOURS:
        return f"the {space} crossing"
    return space.upper() if space in (START, FINISH) else space
