"""What a title's expert can say about a choice, for the analysis after a match."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

# Each seat's chance of winning. Seats of one side share theirs, and a draw is split evenly.
Chances = tuple[float, ...]


class Opening(Struct, frozen=True):
    """The chances before any spin or deal, and whether they and all later ones are exact."""

    chances: Chances
    is_exact: bool


class Verdict(Struct, frozen=True):
    """A played move compared with the best one. `best` may be several moves of one turn."""

    best: tuple[str, ...]
    after_best: Chances
    after_move: Chances


@dataclass(frozen=True, kw_only=True)
class Coach:
    """Estimates each seat's chance of winning at the start, and reviews a move."""

    # (the options as JSON data, how many seats)
    opening: Callable[[dict[str, Any], int], Opening]
    # (what a bot would be told, the seat, its legal moves, the one that it played)
    review: Callable[[dict[str, Any], int, list[str], str], Verdict]
