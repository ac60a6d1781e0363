"""What follows from a board: its spaces' names, progress and hiding places."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from games.titles.free_willy.rules.board import Board

START, FINISH = "start", "finish"


class Routes:
    """A board, looked up by space name. `channel` ends with FINISH, one past the top arrow."""

    def __init__(self, board: Board) -> None:
        self.path = _names(board.path, "p")
        self.channel = [*_names(board.channel, "c"), FINISH]
        self.top = len(board.channel) - 1
        self.path_index = {name: index for index, name in enumerate(self.path)}
        self.channel_index = {name: index for index, name in enumerate(self.channel)}
        self.kind = dict(zip(self.path, board.path, strict=True))
        self.crossings = [name for name in self.path[:-1] if name in self.channel_index]

        self.progress = {name: Fraction(index) for name, index in self.path_index.items()}
        # Where a pawn that is detected on a channel space or crossing goes to hide.
        self.hideout: dict[str, str] = {}
        for below, above in pairwise([*self.crossings, FINISH]):
            behind = self.path[: self.path_index[below]]
            # Only a board that is still being built has none.
            seaweed = next((name for name in behind[::-1] if self.kind[name] == "seaweed"), START)
            stretch = self.channel[self.channel_index[below] : self.channel_index[above]]
            # Ruling (Who leads): a channel space lies in proportion between its crossings.
            gain = (self.progress[above] - self.progress[below]) / len(stretch)
            for steps, name in enumerate(stretch):
                self.progress[name] = self.progress[below] + gain * steps
                self.hideout[name] = seaweed

    def ahead(self, space: str, way: str, steps: int) -> list[str]:
        """The next spaces along the `path` or `channel`; none if the space is not on that way."""
        spaces, index = (
            (self.path, self.path_index) if way == "path" else (self.channel, self.channel_index)
        )
        return spaces[index[space] + 1 : index[space] + 1 + steps] if space in index else []

    def lead(self, pawns: Sequence[str]) -> str:
        """The lead pawn's space. Ruling (Who leads): a path pawn wins a tie."""
        return max(pawns, key=lambda space: (self.progress[space], space in self.path_index))


@lru_cache(maxsize=64)
def routes_of(board: Board) -> Routes:
    """A board's routes, worked out once."""
    return Routes(board)


def _names(spaces: Sequence[str], letter: str) -> list[str]:
    return [
        space.split()[-1] if space.startswith(("crossing", START, FINISH)) else f"{letter}{index}"
        for index, space in enumerate(spaces)
    ]
