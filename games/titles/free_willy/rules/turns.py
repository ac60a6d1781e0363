"""A turn: spin, roll, choose. And how the race ends."""

from msgspec.structs import replace

from games.engine.contract.chance import Chance
from games.engine.contract.events import Event
from games.engine.contract.title import Outcome
from games.engine.match.ranking import places_by
from games.engine.refusals import IllegalMove
from games.titles.free_willy.rules import events
from games.titles.free_willy.rules.apply_events import evolve
from games.titles.free_willy.rules.legality import why_not_offered
from games.titles.free_willy.rules.movement import journey, route, sail
from games.titles.free_willy.rules.position import Position
from games.titles.free_willy.rules.routes import FINISH, routes_of

DIE = (1, 2, 3, 4, 5, 6)
# Ruling (A turn): some custom boards cannot be finished.
TURN_LIMIT = 1000


def setup(table: Position, chance: Chance) -> list[Event]:
    """Begin seat 0's turn."""
    return _begin_turn(table, 0, chance)


def decide(table: Position, seat: int, move: str, chance: Chance) -> list[Event]:
    """Move a pawn, then end the race or begin the next turn. Raises `IllegalMove`."""
    if table.turn != seat or table.roll is None:
        raise IllegalMove("It is not your turn.")
    chart = routes_of(table.board)
    if not route(chart, table.pawns[seat], table.roll, move):
        raise IllegalMove(why_not_offered(table, seat, move))
    steps = journey(chart, table.pawns, table.stone, seat, table.roll, move)
    if steps[-1].to == FINISH:
        return [*steps, events.RaceEnded(events.EndReason.FINISH)]
    if table.turns_begun >= TURN_LIMIT:
        return [*steps, events.RaceEnded(events.EndReason.TURN_LIMIT)]
    return [*steps, *_begin_turn(evolve(table, steps[-1]), (seat + 1) % len(table.pawns), chance)]


def outcome(table: Position) -> Outcome | None:
    """Places go by progress alone, and whoever holds place 1 wins."""
    if not table.ended:
        return None
    progress = routes_of(table.board).progress
    places = places_by([progress[space] for space in table.pawns])
    return Outcome(tuple(seat for seat, place in enumerate(places) if place == 1), places)


def redraw(table: Position, event: Event, chance: Chance) -> Event:
    """Spin or roll again for an event that records a spin or a roll."""
    if isinstance(event, events.SpinnerSpun):
        return replace(event, value=chance.pick(table.board.spinner))
    if isinstance(event, events.DieRolled):
        return replace(event, value=chance.pick(DIE))
    return event


def _begin_turn(table: Position, seat: int, chance: Chance) -> list[Event]:
    chart = routes_of(table.board)
    spin = chance.pick(table.board.spinner)
    entered, stone = sail(chart, table.stone, spin)
    detected = [
        events.PawnDetected(space, chart.hideout[space], seat=owner)
        for owner, space in enumerate(table.pawns)
        if space in entered
    ]
    return [
        events.SpinnerSpun(spin, seat=seat),
        events.VesselSailed(stone.at, stone.heading),
        *detected,
        events.DieRolled(chance.pick(DIE), seat=seat),
    ]
