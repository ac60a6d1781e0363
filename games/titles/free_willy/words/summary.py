"""The chief thing that happened in a turn of a race, in a few words."""

from collections.abc import Sequence

from games.engine.contract.events import Event
from games.engine.words.english import listed
from games.titles.free_willy.rules import events
from games.titles.free_willy.rules.routes import FINISH
from games.titles.free_willy.rules.view import FreeWillyView


def summarise_turn(
    seen: Sequence[Event], before: FreeWillyView, names: Sequence[str], you: int | None
) -> str:
    """Say whom Stone caught, and how the pawn fared. A spin and a roll alone are not told."""
    roll, move = before.roll, ""
    caught: list[str] = []
    for event in seen:
        seat = getattr(event, "seat", 0)
        subject, whom = ("You", "you") if seat == you else (names[seat], names[seat])
        match event:
            case events.DieRolled(value=value):
                roll = value
            case events.PawnMoved(to=to):
                move = f"{subject} rolled {roll} and {'finished' if to == FINISH else 'moved'}."
            case events.PawnDetected() if move:
                move = f"{subject} ran into Stone."
            case events.PawnDetected():
                caught.append(whom)
            case events.PawnDrifted():
                move = f"A buoy sent {whom} back."
            case events.PawnLeapt():
                move = f"Willy took {whom} to the leader."
    return f"Stone sent {listed(caught)} back. {move}".strip() if caught else move
