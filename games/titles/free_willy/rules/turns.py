"""A turn: spin, roll, choose. And how the race ends."""

from msgspec.structs import replace

from games.engine.contract.chance import Chance
from games.engine.contract.events import Event
from games.engine.contract.title import Outcome
from games.engine.match.ranking import places_by
from games.engine.refusals import IllegalMove
from games.engine.words.english import counted, listed
from games.titles.free_willy.rules import events
from games.titles.free_willy.rules.movement import MOVES, journey, route, sail
from games.titles.free_willy.rules.position import Position, evolve
from games.titles.free_willy.rules.routes import FINISH, routes_of

DIE = (1, 2, 3, 4, 5, 6)
# Ruling (A turn): some custom boards cannot be finished.
TURN_LIMIT = 1000


def setup(table: Position, chance: Chance) -> list[Event]:
    """Begin seat 0's turn."""
    return _begin_turn(table, 0, chance)


def waiting_on(table: Position) -> tuple[int, ...]:
    """The seat that has rolled."""
    return () if table.turn is None or table.roll is None else (table.turn,)


def legal(table: Position, seat: int) -> list[str]:
    """The moves that are offered to a seat."""
    if table.turn != seat or table.roll is None:
        return []
    chart = routes_of(table.board)
    return [move for move in MOVES if route(chart, table.pawns[seat], table.roll, move)]


def decide(table: Position, seat: int, move: str, chance: Chance) -> list[Event]:
    """Move a pawn, then end the race or begin the next turn. Raises `IllegalMove`."""
    if table.turn != seat or table.roll is None:
        raise IllegalMove("It is not your turn.")
    chart = routes_of(table.board)
    if not route(chart, table.pawns[seat], table.roll, move):
        offered = listed((f'"{move}"' for move in legal(table, seat)), "or")
        raise IllegalMove(f"{_why_not(table, seat, move)} You can play {offered}.")
    steps = journey(chart, table.pawns, table.stone, seat, table.roll, move)
    if steps[-1].to == FINISH:
        return [*steps, events.RaceEnded("finish")]
    if table.turns_begun >= TURN_LIMIT:
        return [*steps, events.RaceEnded("turn-limit")]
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


def _why_not(table: Position, seat: int, move: str) -> str:
    chart, space, way = routes_of(table.board), table.pawns[seat], move.split()[0]
    ahead = chart.ahead(space, way, len(chart.path) + len(chart.channel))
    if not ahead and way == "path":
        return f"Your pawn is in the channel on {space}, and can leave it only from a crossing."
    if not ahead:
        return f"Your pawn is on {space}, and can take the channel only from a crossing."
    for steps, name in enumerate(ahead, start=1):
        if name in chart.crossings:
            return (
                f"The {name} crossing is {counted(steps, 'step')} ahead and you rolled "
                f"{table.roll}, so there is no stopping short of the count."
            )
    return f"No crossing lies ahead of you on the {way}."
