"""A board's moves as arrays of numbers, filled in from the real rules."""

from functools import lru_cache

import numpy as np

from games.titles.free_willy.rules.board import Board
from games.titles.free_willy.rules.events import Heading
from games.titles.free_willy.rules.movement import (
    MOVES,
    exposed_spaces,
    landing_effect,
    route,
    sail,
)
from games.titles.free_willy.rules.position import Stone
from games.titles.free_willy.rules.routes import FINISH, routes_of
from games.titles.free_willy.rules.turns import DIE


class Transitions:
    """Where each spin and move leads. Spaces are numbered, and FINISH is the last."""

    def __init__(self, board: Board) -> None:
        self._routes = routes = routes_of(board)
        self.spaces = sorted(routes.progress, key=lambda space: (routes.progress[space], space))
        self.space = {name: number for number, name in enumerate(self.spaces)}
        self.finish = self.space[FINISH]
        # The vessel turns round the moment that it reaches an arrow.
        turned = {
            Stone(routes.channel[0], Heading.DOWN),
            Stone(routes.channel[routes.top], Heading.UP),
        }
        lying = (Stone(at, heading) for at in routes.channel[:-1] for heading in Heading)
        self.stones = [stone for stone in lying if stone not in turned]
        self.stone = {stone: number for number, stone in enumerate(self.stones)}

        # By sector and vessel: where it sails to; and then by space: where a pawn is left.
        sailed = [[sail(routes, stone, spin) for stone in self.stones] for spin in board.spinner]
        self.sailed = np.array([[self.stone[after] for _, after in row] for row in sailed])
        self.spotted = np.array([[self._hidden(entered) for entered, _ in row] for row in sailed])
        # By roll, move, vessel and space: where the count ends, or the pawn hides. A move that is
        # not offered repeats one that is.
        self.counted = np.full(
            (len(DIE), len(MOVES), len(self.stones), len(self.spaces)), self.finish
        )
        self.is_offered = np.zeros((len(DIE), len(MOVES), len(self.spaces)), bool)
        for space in range(self.finish):
            for roll in DIE:
                self._count(space, roll)
        # By that space and the other pawn's: where a buoy or Willy then leaves the pawn.
        self.landed = np.array([self._landings(end) for end in self.spaces])

    def _hidden(self, entered: list[str]) -> list[int]:
        spaces = list(range(len(self.spaces)))
        for name in set(entered) & set(self._routes.hideout):
            spaces[self.space[name]] = self.space[self._routes.hideout[name]]
        return spaces

    def _count(self, space: int, roll: int) -> None:
        routes, ends = self._routes, self.counted[roll - 1, :, :, space]
        offered = self.is_offered[roll - 1, :, space]
        for number, move in enumerate(MOVES):
            if spaces := route(routes, self.spaces[space], roll, move):
                offered[number], ends[number] = True, self.space[spaces[-1]]
                for at in exposed_spaces(spaces, move):
                    stones = [self.stone.get(Stone(at, heading)) for heading in Heading]
                    for stone in (stone for stone in stones if stone is not None):
                        ends[number, stone] = self.space[routes.hideout[at]]
        ends[~offered] = ends[offered.argmax()]

    def _landings(self, end: str) -> list[int]:
        effects = (landing_effect(self._routes, [other], end, 0) for other in self.spaces)
        return [self.space[effect.to if effect else end] for effect in effects]


@lru_cache(maxsize=4)
def transitions_of(board: Board) -> Transitions:
    """A board's transitions, worked out once."""
    return Transitions(board)
