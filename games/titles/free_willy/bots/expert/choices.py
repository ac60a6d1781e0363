"""The expert's move, from the chance of winning that each legal move leaves."""

from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import Any

import msgspec

from games.engine.contract.coach import Chances
from games.titles.free_willy.bots.expert.pace import pace_estimates
from games.titles.free_willy.bots.expert.solver import solve
from games.titles.free_willy.bots.expert.transitions import transitions_of
from games.titles.free_willy.rules.board import Board
from games.titles.free_willy.rules.movement import move_events
from games.titles.free_willy.rules.position import Stone
from games.titles.free_willy.rules.routes import FINISH, routes_of
from games.titles.free_willy.rules.view import FreeWillyView

_NEVER = 1e-12


def choose(view: dict[str, Any], seat: int, legal: list[str], random: Random) -> str:
    """Play the move that leaves the best chance of winning."""
    return ranked_moves(view, seat, legal)[0][0]


def chances_before_turn(board: Board, stone: Stone, pawns: Sequence[str], turn: int) -> Chances:
    """Every seat's chance, just before seat `turn` spins."""
    if FINISH in pawns:
        return tuple(float(pawn == FINISH) for pawn in pawns)
    transitions, seats = transitions_of(board), len(pawns)
    pairwise = solve(board, seats) or pace_estimates(board, seats)
    # A pawn's odds against winning are taken to be the sum of its odds against beating each other.
    against = [0.0] * seats
    for early, late in combinations(range(seats), 2):
        first, second = (turn + early) % seats, (turn + late) % seats
        spaces = transitions.space[pawns[first]], transitions.space[pawns[second]]
        chance = pairwise.chance(transitions.stone[stone], *spaces, early, late - early)
        chance = min(max(chance, _NEVER), 1 - _NEVER)
        against[first] += (1 - chance) / chance
        against[second] += chance / (1 - chance)
    shares = [1 / (1 + odds) for odds in against]
    return tuple(share / sum(shares) for share in shares)


def ranked_moves(view: dict[str, Any], seat: int, legal: list[str]) -> list[tuple[str, Chances]]:
    """The legal moves, best first, each with every seat's chance after it."""
    seen = msgspec.convert(view, FreeWillyView)
    board = msgspec.convert(view["options"]["board"], Board)
    routes, weighed = routes_of(board), []
    for move in legal:
        pawns = list(seen.pawns)
        pawns[seat] = move_events(routes, seen.pawns, seen.stone, seat, seen.roll or 0, move)[-1].to
        chances = chances_before_turn(board, seen.stone, pawns, (seat + 1) % len(pawns))
        # If every move gives the same chance, it takes the one that goes farthest.
        weighed.append(((chances[seat], routes.progress[pawns[seat]]), move, chances))
    return [(move, chances) for _, move, chances in sorted(weighed, reverse=True)]
