"""The sea in words, for a player who has no picture."""

from games.engine.words.english import listed
from games.titles.white_whale.rules.hexes import centre, distance, in_line, spaces, within
from games.titles.white_whale.rules.options import WhiteWhaleOptions
from games.titles.white_whale.rules.position import WHALE, Position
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


def gap_after(position: Position, seat: int, move: str) -> int:
    """The steps from where a move goes to the nearest boat, or to where the Whale was seen."""
    verb, _, target = move.partition(" ")
    if verb not in ("start", "move", "sprint"):
        return 0
    crewed = [boat.at for boat in position.boats if boat.crew]
    return min(
        distance(target, at) for at in (crewed if seat == WHALE else [position.whale.last_seen])
    )


def _gap(here: str, there: str) -> str:
    if here == there:
        return "on the same space"
    steps = distance(here, there)
    return f"{steps} away" + (" in a straight line" if steps > 1 and in_line(here, there) else "")
