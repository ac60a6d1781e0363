"""The casual bot: it goes as far as it can, allowing for the risk that Stone detects it."""

from collections import defaultdict
from random import Random
from typing import Any

import msgspec

from games.titles.free_willy.rules.board import Board
from games.titles.free_willy.rules.movement import move_events, sail
from games.titles.free_willy.rules.position import Stone
from games.titles.free_willy.rules.routes import FINISH, Routes, routes_of
from games.titles.free_willy.rules.turns import DIE
from games.titles.free_willy.rules.view import FreeWillyView

# Every seat spins before a pawn moves again, so in a crowd this bot is bolder than is wise.
_SPINS_AHEAD = 2


def casual(view: dict[str, Any], seat: int, legal: list[str], random: Random) -> str:
    """Choose the move whose landing space is worth most."""
    seen = msgspec.convert(view, FreeWillyView)
    board = msgspec.convert(view["options"]["board"], Board)
    routes = routes_of(board)

    def worth(move: str) -> float:
        space = move_events(routes, seen.pawns, seen.stone, seat, seen.roll or 0, move)[-1].to
        if space == FINISH:
            return float("inf")
        if space not in routes.hideout:
            return _prospect(routes, space)
        risk = _risk(board, seen.stone, space, spins=_SPINS_AHEAD)
        return (1 - risk) * _prospect(routes, space) + risk * _prospect(
            routes, routes.hideout[space]
        )

    return max(legal, key=worth)


def _prospect(routes: Routes, space: str) -> float:
    """The progress that one more roll brings on average, by the faster way from this space."""
    ways = [ahead for way in ("path", "channel") if (ahead := routes.ahead(space, way, max(DIE)))]
    reached = (max(float(routes.progress[way[:roll][-1]]) for way in ways) for roll in DIE)
    return sum(reached) / len(DIE)


def _risk(board: Board, stone: Stone, space: str, spins: int) -> float:
    """The chance that the vessel enters a space within some spins."""
    routes = routes_of(board)
    missed = {stone: 1.0}
    for _ in range(spins):
        before, missed = missed, defaultdict(float)
        for vessel, chance in before.items():
            for spin in board.spinner:
                entered, after = sail(routes, vessel, spin)
                if space not in entered:
                    missed[after] += chance / len(board.spinner)
    return 1 - sum(missed.values())
