"""Verdicts on moves, for the analysis. With two seats and a solved board they are exact."""

from typing import Any

import msgspec

from games.engine.contract.coach import Opening, Verdict
from games.titles.free_willy.bots.expert.choices import chances_before_turn, ranked_moves
from games.titles.free_willy.bots.expert.solver import solve
from games.titles.free_willy.rules.options import FreeWillyOptions
from games.titles.free_willy.rules.position import initial_position


def review(view: dict[str, Any], seat: int, legal: list[str], move: str) -> Verdict:
    """Compare a played move with the best one."""
    ranked = ranked_moves(view, seat, legal)
    best, chances = ranked[0]
    return Verdict((best,), chances, dict(ranked)[move])


def opening(options: dict[str, Any], seats: int) -> Opening:
    """Each seat's chance before the first spin."""
    position = initial_position(seats, msgspec.convert(options, FreeWillyOptions))
    is_exact = seats == 2 and solve(position.board, seats) is not None
    return Opening(chances_before_turn(position.board, position.stone, position.pawns, 0), is_exact)
