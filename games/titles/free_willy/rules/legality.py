"""Which moves are legal, and why another is not."""

from games.engine.words.english import counted, listed
from games.titles.free_willy.rules.movement import MOVES, route
from games.titles.free_willy.rules.position import Position
from games.titles.free_willy.rules.routes import routes_of


def waiting_on(table: Position) -> tuple[int, ...]:
    """The seat that has rolled."""
    return () if table.turn is None or table.roll is None else (table.turn,)


def legal(table: Position, seat: int) -> list[str]:
    """The moves that are offered to a seat."""
    if table.turn != seat or table.roll is None:
        return []
    chart = routes_of(table.board)
    return [move for move in MOVES if route(chart, table.pawns[seat], table.roll, move)]


def why_not_offered(table: Position, seat: int, move: str) -> str:
    """Say why the seat that has rolled cannot play a move, and what it can play."""
    offered = listed((f'"{one}"' for one in legal(table, seat)), "or")
    return f"{_obstacle(table, seat, move)} You can play {offered}."


def _obstacle(table: Position, seat: int, move: str) -> str:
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
