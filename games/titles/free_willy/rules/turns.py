"""What a move does, how the next turn begins, and how the match ends."""

from msgspec.structs import replace

from games.engine.contract.chance import Chance
from games.engine.contract.events import Event
from games.engine.contract.title import Outcome
from games.engine.match.ranking import places_by
from games.engine.refusals import IllegalMove
from games.titles.free_willy.rules import events
from games.titles.free_willy.rules.apply_events import evolve
from games.titles.free_willy.rules.legality import why_not_offered
from games.titles.free_willy.rules.movement import move_events, route, sail
from games.titles.free_willy.rules.position import Position
from games.titles.free_willy.rules.routes import FINISH, routes_of

DIE = (1, 2, 3, 4, 5, 6)
# Ruling (A turn): some custom boards cannot be finished.
TURN_LIMIT = 1000


def setup(position: Position, chance: Chance) -> list[Event]:
    """Begin seat 0's turn."""
    return _begin_turn(position, 0, chance)


def decide(position: Position, seat: int, move: str, chance: Chance) -> list[Event]:
    """Move a pawn, then end the match or begin the next turn. Raises `IllegalMove`."""
    if position.turn != seat or position.roll is None:
        raise IllegalMove("It is not your turn.")
    routes = routes_of(position.board)
    if not route(routes, position.pawns[seat], position.roll, move):
        raise IllegalMove(why_not_offered(position, seat, move))
    steps = move_events(routes, position.pawns, position.stone, seat, position.roll, move)
    if steps[-1].to == FINISH:
        return [*steps, events.RaceEnded(events.EndReason.FINISH)]
    if position.turns_begun >= TURN_LIMIT:
        return [*steps, events.RaceEnded(events.EndReason.TURN_LIMIT)]
    return [
        *steps,
        *_begin_turn(evolve(position, steps[-1]), (seat + 1) % len(position.pawns), chance),
    ]


def outcome(position: Position) -> Outcome | None:
    """The result, or None before the end. Places go by progress, and place 1 wins."""
    if not position.ended:
        return None
    progress = routes_of(position.board).progress
    places = places_by([progress[space] for space in position.pawns])
    return Outcome(tuple(seat for seat, place in enumerate(places) if place == 1), places)


def ran_out(position: Position) -> bool:
    """Say whether the turn limit ended the race."""
    return position.ended and FINISH not in position.pawns


def redraw(position: Position, event: Event, chance: Chance) -> Event:
    """Spin or roll again for an event that records a spin or a roll."""
    if isinstance(event, events.SpinnerSpun):
        return replace(event, value=chance.pick(position.board.spinner))
    if isinstance(event, events.DieRolled):
        return replace(event, value=chance.pick(DIE))
    return event


def _begin_turn(position: Position, seat: int, chance: Chance) -> list[Event]:
    routes = routes_of(position.board)
    spin = chance.pick(position.board.spinner)
    entered, stone = sail(routes, position.stone, spin)
    detected = [
        events.PawnDetected(space, routes.hideout[space], seat=owner)
        for owner, space in enumerate(position.pawns)
        if space in entered
    ]
    return [
        events.SpinnerSpun(spin, seat=seat),
        events.VesselSailed(stone.at, stone.heading),
        *detected,
        events.DieRolled(chance.pick(DIE), seat=seat),
    ]
