"""The sea in words, for a player who has no picture."""

from games.engine.words.english import listed
from games.titles.white_whale.rules.hexes import centre, distance, in_line, spaces, within
from games.titles.white_whale.rules.options import WhiteWhaleOptions
from games.titles.white_whale.rules.position import WHALE
from games.titles.white_whale.rules.view import WhiteWhaleView


def describe_board(view: WhiteWhaleView, options: WhiteWhaleOptions, seat: int) -> list[str]:
    """How far off the others are, and how spaces are named."""
    here = view.whale.at if seat == WHALE else view.boats[seat - 1].at
    sea, middle = spaces(options.radius), here or centre(options.radius)
    around = listed(space for space in within(options.radius, middle, 1) if space != middle)
    naming = f"The sea runs from {sea[0]} to {sea[-1]}. Next to {middle} are {around}."
    if here is None:
        return [naming]
    others = {f"boat {boat.seat}": boat.at for boat in view.boats if boat.seat != seat}
    if seat != WHALE and view.whale.at:
        others = {"the Whale": view.whale.at} | others
    gaps = (f"{who} is {_gap(here, at)}" for who, at in others.items())
    return [f"From you, {'; '.join(gaps)}.", naming]


def _gap(here: str, there: str) -> str:
    if here == there:
        return "on the same space"
    steps = distance(here, there)
    return f"{steps} away" + (" in a straight line" if steps > 1 and in_line(here, there) else "")
