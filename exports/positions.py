"""What there is to export: a boxed game, or a match as one viewer sees it."""

from dataclasses import dataclass
from typing import Any

from games.engine.lobby import check_seat_count
from games.engine.scene import Scene
from games.engine.title import AnyTitle
from games.engine.viewing import view_of, viewer_for
from games.matches.stored import Stored


@dataclass(frozen=True)
class Position:
    """A scene, with the title's name, the players' names by seat, and the seat that is to play."""

    name: str
    scene: Scene
    players: tuple[str, ...] = ()
    to_play: int = 0
    is_boxed: bool = False


def boxed(title: AnyTitle, seats: int, options: Any = None) -> Position:
    """The game set out for play, with nothing dealt. Raises `BadInput`."""
    check_seat_count(title, seats)
    options = options or title.read_options({}, seats)
    view = title.view(title.unbox(seats, options), None)
    return Position(title.name, title.scene(view, options), is_boxed=True)


def of_match(stored: Stored, player: int | None) -> Position:
    """A match from a player's view alone. One that has not started is still in its box."""
    title, state = stored.title, stored.state
    if state.table is None:
        return boxed(title, len(state.seats), state.options)
    view = view_of(title, state, viewer_for(title, state, player))
    to_play = next(iter(title.waiting_on(state.table)), 0)
    return Position(title.name, title.scene(view, state.options), tuple(stored.names), to_play)
