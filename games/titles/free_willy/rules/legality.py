"""Which moves are legal, and why another is not."""

from functools import lru_cache

from games.engine.words.english import counted, listed
from games.titles.free_willy.rules.movement import MOVES, route
from games.titles.free_willy.rules.position import Position
from games.titles.free_willy.rules.routes import Routes, routes_of


def waiting_on(position: Position) -> tuple[int, ...]:
    """The seat that has rolled."""
    return () if position.turn is None or position.roll is None else (position.turn,)


def legal(position: Position, seat: int) -> list[str]:
    """The moves that are offered to a seat."""
    if position.turn != seat or position.roll is None:
        return []
    return list(_offered(routes_of(position.board), position.pawns[seat], position.roll))


@lru_cache(maxsize=4096)
def _offered(routes: Routes, space: str, roll: int) -> tuple[str, ...]:
    return tuple(move for move in MOVES if route(routes, space, roll, move))


def why_not_offered(position: Position, seat: int, move: str) -> str:
    """Say why the seat that has rolled cannot play a move, and what it can play."""
    offered = listed((f'"{one}"' for one in legal(position, seat)), "or")
    return f"{_obstacle(position, seat, move)} You can play {offered}."


def _obstacle(position: Position, seat: int, move: str) -> str:
    routes, space, way = routes_of(position.board), position.pawns[seat], move.split()[0]
    ahead = routes.ahead(space, way, len(routes.path) + len(routes.channel))
    if not ahead and way == "path":
        return f"Your pawn is in the channel on {space}, and can leave it only from a crossing."
    if not ahead:
        return f"Your pawn is on {space}, and can take the channel only from a crossing."
    for steps, name in enumerate(ahead, start=1):
        if name in routes.crossings:
            return (
                f"The {name} crossing is {counted(steps, 'step')} ahead and you rolled "
                f"{position.roll}, so there is no stopping short of the count."
            )
    return f"No crossing lies ahead of you on the {way}."
