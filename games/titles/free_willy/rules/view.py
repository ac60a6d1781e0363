"""What a viewer may know of a Free Willy match, which is everything."""

from msgspec import Struct

from games.engine.contract.title import Viewer
from games.titles.free_willy.rules.position import Position, Stone


class FreeWillyView(Struct, frozen=True):
    """The same for every viewer. `turn`, `spin` and `roll` are null when the match is over."""

    turn: int | None
    spin: int | None
    roll: int | None
    stone: Stone
    pawns: tuple[str, ...]


def view(position: Position, viewer: Viewer) -> FreeWillyView:
    """Return the same view to every viewer, since nothing is hidden."""
    return FreeWillyView(
        position.turn, position.spin, position.roll, position.stone, position.pawns
    )
