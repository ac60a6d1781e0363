"""The gentle bot: it counts out its whole roll, and only sometimes thinks of the short cut."""

from random import Random
from typing import Any

import msgspec

from games.titles.free_willy.bots.casual import casual
from games.titles.free_willy.rules.board import Board
from games.titles.free_willy.rules.events import PawnDetected
from games.titles.free_willy.rules.movement import move_events
from games.titles.free_willy.rules.routes import FINISH, routes_of
from games.titles.free_willy.rules.view import FreeWillyView

# How often it stops to think, and so plays as the casual bot would.
_THINKS = 0.35


def gentle(view: dict[str, Any], seat: int, legal: list[str], random: Random) -> str:
    """Go the whole roll, by the path if it can, with no thought for buoys or Stone's next spin."""
    seen = msgspec.convert(view, FreeWillyView)
    routes = routes_of(msgspec.convert(view["options"]["board"], Board))
    ends = {
        move: move_events(routes, seen.pawns, seen.stone, seat, seen.roll or 0, move)[-1]
        for move in legal
    }
    # Even a beginner sees FINISH, and sees Stone when he is right in the way.
    if random.random() < _THINKS or any(end.to == FINISH for end in ends.values()):
        return casual(view, seat, legal, random)
    return min(
        legal,
        key=lambda move: (isinstance(ends[move], PawnDetected), "stop" in move, move != "path"),
    )
