"""The rules in brief."""

from games.engine.contract.lessons import Lesson
from games.engine.scenes.scene import Art
from games.engine.scenes.svg import placed
from games.titles.free_willy.art import board_art, figures


def _space(kind: str) -> Art:
    return Art(96, 96, placed((48, 48), board_art.space_art(kind)))


LESSONS = (
    Lesson(
        "Be first to FINISH",
        "The sandy path is long and safe. The blue channel is short, but Stone sails up and "
        "down it. You need no exact count to finish.",
        figures.PAWNS[0],
    ),
    Lesson(
        "A turn",
        "The spinner moves Stone, and the die moves you. Both are done for you, and so is your "
        "move when there is only one.",
        figures.ARROW,
    ),
    Lesson(
        "Stone's vessel",
        "It sails the way its claw points, and turns at the arrows. If it meets you in the "
        "channel or on a crossing, or you run into it there, you go back to hide.",
        figures.VESSEL,
    ),
    Lesson(
        "Crossing",
        "The only place to change between path and channel. You may stop on the next one, "
        "short of your count. Going over it by the path is safe.",
        _space("crossing red"),
    ),
    Lesson("Seaweed", "You hide on the nearest one behind your last crossing.", _space("seaweed")),
    Lesson("Buoy", "Land here and go back to the crossing it names.", _space("buoy red")),
    Lesson("Willy", "Land here and leap to the pawn that leads.", _space("willy")),
)
