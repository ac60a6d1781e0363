"""The rules in brief, and prompts and gestures for a player."""

from games.engine.contract.guide import Gesture, Guide, Lesson
from games.engine.scenes.scene import Art
from games.engine.scenes.svg import placed
from games.titles.free_willy.art import board_art, figures
from games.titles.free_willy.rules.movement import move_events, route
from games.titles.free_willy.rules.position import Position
from games.titles.free_willy.rules.routes import routes_of
from games.titles.free_willy.words.board_text import describe_board
from games.titles.free_willy.words.vocabulary import vocabulary


def prompt(position: Position, seat: int) -> str:
    """Say what the seat is choosing."""
    return f"You rolled {position.roll}. Which way?"


def gesture(position: Position, seat: int, move: str) -> Gesture:
    """A move is made by pointing at the space where its count ends."""
    chart, roll = routes_of(position.board), position.roll or 0
    counted = route(chart, position.pawns[seat], roll, move)
    steps = move_events(chart, position.pawns, position.stone, seat, roll, move)
    travelled = counted[: counted.index(steps[0].to) + 1]
    return Gesture(space=counted[-1], trail=(*travelled, *(step.to for step in steps[1:])))


def _space(kind: str) -> Art:
    return Art(96, 96, placed((48, 48), board_art.space_art(kind)))


GUIDE = Guide(
    cover=board_art.COVER,
    sides={},
    first_seat="the first move",
    usual_waits=24,
    lessons=(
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
        Lesson(
            "Seaweed", "You hide on the nearest one behind your last crossing.", _space("seaweed")
        ),
        Lesson("Buoy", "Land here and go back to the crossing it names.", _space("buoy red")),
        Lesson("Willy", "Land here and leap to the pawn that leads.", _space("willy")),
    ),
    prompt=prompt,
    gesture=gesture,
    vocabulary=vocabulary,
    describe_board=describe_board,
)
