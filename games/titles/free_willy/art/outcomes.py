"""Small pictures of how a move ends, for a player who cannot read."""

from functools import cache

from games.engine.scenes.scene import Art
from games.engine.scenes.svg import circle, figure, placed
from games.titles.free_willy.art.board_art import space_art
from games.titles.free_willy.art.figures import VESSEL, orca

_RED, _GREEN = "#c62a1c", "#2c9a52"
# The race runs up the board, so down is back.
_UP = "M0-70L52-6H20V66H-20V-6H-52Z"
_BACK = placed((90, 82), figure(_UP, _RED), scale=0.5, turned=180)
_AHEAD = placed((90, 82), figure(_UP, _GREEN), scale=0.5)


def _picture(*parts: str) -> Art:
    return Art(120, 120, "".join(parts))


SENT_BACK_BY_STONE = _picture(placed((0, -4), VESSEL.body, scale=0.5), _BACK)
STONE = _picture(placed((17, 18), VESSEL.body, scale=0.43))
LEAP = _picture(placed((54, 52), orca(), scale=1.5, turned=25), _AHEAD)
WIN = _picture(placed((60, 60), space_art("finish")))


@cache
def sent_back_by_buoy(colour: str) -> Art:
    """The buoy of a colour, with an arrow back."""
    return _picture(placed((48, 52), space_art(f"buoy {colour}"), scale=1.15), _BACK)


def ringed(picture: Art) -> Art:
    """A picture inside the red ring that marks Stone's reach on the board."""
    return _picture(circle((60, 60), 55, "#fff", stroke=_RED, stroke_width=9), picture.body)
