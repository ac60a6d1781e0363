"""Prompts and gestures for a player."""

from games.engine.contract.guide import Gesture, Guide
from games.titles.free_willy.art import board_art
from games.titles.free_willy.rules.movement import route
from games.titles.free_willy.rules.position import Position
from games.titles.free_willy.rules.routes import routes_of
from games.titles.free_willy.words.board_text import describe_board
from games.titles.free_willy.words.lessons import LESSONS
from games.titles.free_willy.words.previews import PREVIEWS, how_it_ends, steps_of
from games.titles.free_willy.words.vocabulary import vocabulary

_WAYS = {
    "path": "by the path",
    "path stop": "to enter the channel",
    "channel": "by the channel",
    "channel stop": "by the channel",
}


def prompt(position: Position, seat: int) -> str:
    """Say what the seat is choosing."""
    return f"You rolled {position.roll}. Which way?"


def gesture(position: Position, seat: int, move: str) -> Gesture:
    """A move is made by pointing at the space where its count ends."""
    chart, roll = routes_of(position.board), position.roll or 0
    counted = route(chart, position.pawns[seat], roll, move)
    steps = steps_of(position, seat, move)
    travelled = counted[: counted.index(steps[0].to) + 1]
    ending = how_it_ends(position, move, steps)
    label, picture = f"Go {roll}", ending.picture
    if move.endswith("stop"):
        label = f"Stop on {counted[-1]}"
        picture = picture or board_art.space_icon(f"crossing {counted[-1]}")
    return Gesture(
        space=counted[-1],
        trail=(*travelled, *(step.to for step in steps[1:])),
        label=label,
        remark=ending.remark or _WAYS[move],
        picture=picture,
        lands=steps[-1].to,
    )


GUIDE = Guide(
    cover=board_art.COVER,
    sides={},
    first_seat="the first move",
    usual_waits=24,
    lessons=LESSONS,
    prompt=prompt,
    gesture=gesture,
    vocabulary=vocabulary,
    describe_board=describe_board,
    previews=PREVIEWS,
)
