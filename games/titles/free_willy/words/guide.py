"""Prompts and gestures for a player."""

from games.engine.contract.guide import Gesture, Guide
from games.titles.free_willy.art import board_art
from games.titles.free_willy.rules.movement import move_events, route
from games.titles.free_willy.rules.position import Position
from games.titles.free_willy.rules.routes import routes_of
from games.titles.free_willy.words.board_text import describe_board
from games.titles.free_willy.words.lessons import LESSONS
from games.titles.free_willy.words.previews import PREVIEWS, how_it_ends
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
    way, _, stop = move.partition(" ")
    return Gesture(
        space=counted[-1],
        trail=(*travelled, *(step.to for step in steps[1:])),
        label=f"{way.title()}, stop" if stop else way.title(),
        remark=how_it_ends(position, steps),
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
