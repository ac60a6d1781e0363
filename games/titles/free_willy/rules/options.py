"""The options of a Free Willy match."""

from typing import Annotated

from msgspec import Meta, Struct

from games.engine.contract.options import OptionSpec
from games.titles.free_willy.rules.board import STANDARD_BOARD, Board, check_board


class FreeWillyOptions(Struct, frozen=True):
    """The options of a Free Willy match."""

    board: Annotated[
        Board,
        Meta(
            title="Board",
            description="The path runs from start to finish by plain, seaweed, willy, crossing "
            "COLOUR and buoy COLOUR spaces. The channel runs from arrow to arrow by open spaces "
            "and the same crossings. The spinner lists its sectors.",
        ),
    ] = STANDARD_BOARD


OPTIONS = OptionSpec(type=FreeWillyOptions, check=lambda options: check_board(options.board))
