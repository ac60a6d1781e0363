"""The rules in brief, and when each first matters."""

from collections.abc import Callable

from games.engine.contract.events import Event
from games.engine.contract.lessons import Lesson, Situation
from games.titles.free_willy.art import board_art, figures
from games.titles.free_willy.rules.events import PawnDetected, PawnDrifted, PawnLeapt
from games.titles.free_willy.rules.movement import move_events
from games.titles.free_willy.rules.routes import routes_of
from games.titles.free_willy.rules.view import FreeWillyView

Race = Situation[FreeWillyView]


def _has_happened_or_could(kind: type[Event]) -> Callable[[Race], bool]:
    def matters(now: Race) -> bool:
        view, routes = now.view, routes_of(now.options.board)
        possible = (
            event
            for move in now.legal
            for event in move_events(routes, view.pawns, view.stone, now.seat, view.roll or 0, move)
        )
        return now.has_seen(kind) or any(isinstance(event, kind) for event in possible)

    return matters


def _stone_matters(now: Race) -> bool:
    return any(move != "path" for move in now.legal) or now.has_seen(PawnDetected)


LESSONS = (
    Lesson(
        "Your goal",
        "Be the first to reach FINISH, by the long, safe path or the short, risky channel.",
        board_art.space_icon("finish"),
        lambda now: True,
    ),
    Lesson(
        "A turn",
        "The spinner moves Stone, and the die moves you. Both are done for you, and so is your "
        "move when there is only one.",
        figures.ARROW,
        lambda now: True,
    ),
    Lesson(
        "Crossing",
        "Only here can you change between the sandy path and the blue channel. You may stop on "
        "the next one, short of your count.",
        board_art.space_icon("crossing red"),
        lambda now: len(now.legal) > 1,
    ),
    Lesson(
        "Stone's vessel",
        "It sails up and down the channel, and turns at the arrows. If it meets you in the channel "
        "or on a crossing, you go back to hide. Passing it by the path is safe.",
        figures.VESSEL,
        _stone_matters,
    ),
    Lesson(
        "Seaweed",
        "When Stone finds you, you hide on the nearest seaweed behind your last crossing.",
        board_art.space_icon("seaweed"),
        _has_happened_or_could(PawnDetected),
    ),
    Lesson(
        "Buoy",
        "Land here and go back to the crossing of its colour.",
        board_art.space_icon("buoy red"),
        _has_happened_or_could(PawnDrifted),
    ),
    Lesson(
        "Willy",
        "Land here and leap to the pawn that leads.",
        board_art.space_icon("willy"),
        _has_happened_or_could(PawnLeapt),
    ),
    Lesson("Finishing", "You need no exact count to reach FINISH."),
)
