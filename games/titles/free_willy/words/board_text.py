"""The board in words, for a player who has no picture."""

from games.engine.words.english import counted
from games.titles.free_willy.rules.options import FreeWillyOptions
from games.titles.free_willy.rules.routes import Routes, routes_of
from games.titles.free_willy.rules.view import FreeWillyView

_LOOK_AHEAD = 12


def describe_board(view: FreeWillyView, options: FreeWillyOptions, seat: int) -> list[str]:
    """What lies ahead of a seat's pawn, and the whole channel."""
    routes, space = routes_of(options.board), view.pawns[seat]
    lines = []
    if ahead := routes.ahead(space, "path", len(routes.path)):
        spaces = ", ".join(_named(routes, name) for name in ahead[:_LOOK_AHEAD])
        lines.append(f"You have {counted(len(ahead), 'step')} to go by the path. Next: {spaces}.")
    marks = {space: " (you)", view.stone.at: " (Stone)"}
    channel = ", ".join(name + marks.get(name, "") for name in routes.channel)
    return [*lines, f"The channel runs: {channel}."]


def _named(routes: Routes, space: str) -> str:
    kind = routes.kind[space]
    if space in routes.crossings:
        return f"{space} crossing"
    return space if kind in ("plain", space) else f"{space} ({kind.replace('buoy', 'buoy to')})"
