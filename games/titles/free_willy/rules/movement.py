"""Where the vessel sails and where a move takes a pawn."""

from collections.abc import Sequence

from games.titles.free_willy.rules.events import (
    Heading,
    PawnDetected,
    PawnDrifted,
    PawnLeapt,
    PawnMoved,
)
from games.titles.free_willy.rules.position import Stone
from games.titles.free_willy.rules.routes import Routes

MOVES = ("path", "path stop", "channel", "channel stop")

MoveEvents = list[PawnMoved | PawnDetected | PawnDrifted | PawnLeapt]


def sail(routes: Routes, stone: Stone, spin: int) -> tuple[list[str], Stone]:
    """The spaces that the vessel enters, and how it then lies."""
    index, step = routes.channel_index[stone.at], 1 if stone.heading == Heading.UP else -1
    entered = []
    for _ in range(spin):
        index += step
        entered.append(routes.channel[index])
        if index in (0, routes.top):
            step = -step
    return entered, Stone(entered[-1], Heading.UP if step == 1 else Heading.DOWN)


def route(routes: Routes, space: str, roll: int, move: str) -> list[str]:
    """The spaces that a move counts along; none if it is not offered."""
    way, _, stop = move.partition(" ")
    if not stop:
        return routes.ahead(space, way, roll)
    nearer = routes.ahead(space, way, roll - 1)
    for steps, name in enumerate(nearer, start=1):
        if name in routes.crossings:
            return nearer[:steps]
    return []


def move_events(
    routes: Routes, pawns: Sequence[str], stone: Stone, seat: int, roll: int, move: str
) -> MoveEvents:
    """The events that a legal move causes to the pawn."""
    spaces = route(routes, pawns[seat], roll, move)
    if stone.at in exposed_spaces(spaces, move):
        hidden = PawnDetected(stone.at, routes.hideout[stone.at], seat=seat)
        return [PawnMoved(stone.at, seat=seat), hidden]
    moved, effect = (
        PawnMoved(spaces[-1], seat=seat),
        landing_effect(routes, pawns, spaces[-1], seat),
    )
    return [moved, effect] if effect else [moved]


def exposed_spaces(spaces: list[str], move: str) -> list[str]:
    """The spaces of a route on which the vessel would detect the pawn."""
    # Ruling (A turn): `path stop` is entering the channel; `path` is never detected.
    return {"path": [], "path stop": spaces[-1:]}.get(move, spaces)


def landing_effect(
    routes: Routes, pawns: Sequence[str], end: str, seat: int
) -> PawnDrifted | PawnLeapt | None:
    """The event that a buoy or Willy causes to a pawn that ends its move there, if any."""
    kind, _, colour = routes.kind.get(end, "open").partition(" ")
    if kind == "buoy":
        return PawnDrifted(colour, seat=seat)
    if kind == "willy" and (lead := routes.lead([*pawns, end])) != end:
        return PawnLeapt(lead, seat=seat)
    return None
