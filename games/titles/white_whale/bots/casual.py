"""The casual bot: it plans the rest of this turn again before each move, and looks no further."""

from random import Random
from typing import Any

import msgspec

from games.titles.white_whale.bots.casual_boats import boat_move
from games.titles.white_whale.bots.casual_whale import whale_move
from games.titles.white_whale.rules.position import WHALE
from games.titles.white_whale.rules.view import WhiteWhaleView


def casual(view: dict[str, Any], seat: int, legal: list[str], random: Random) -> str:
    """Do the most damage that this turn allows, then keep out of harm's way."""
    seen, options = msgspec.convert(view, WhiteWhaleView), view["options"]
    # Equally good moves are taken in a random order, so that the bot cannot be read.
    moves = random.sample(legal, len(legal))
    if seat == WHALE:
        return whale_move(seen, moves, options["whale_deck"])
    return boat_move(seen, seen.boats[seat - 1], moves, options["radius"])
