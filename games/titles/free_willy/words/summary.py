"""A turn of a race in a few words."""

from collections.abc import Sequence

from games.engine.contract.events import Event
from games.engine.contract.summaries import SummaryLine
from games.titles.free_willy.rules import events
from games.titles.free_willy.rules.routes import FINISH
from games.titles.free_willy.rules.view import FreeWillyView


def summarise_turn(
    seen: Sequence[Event], before: FreeWillyView, names: Sequence[str], you: int | None
) -> list[SummaryLine]:
    """Say whom Stone caught, and how the pawn fared. A spin and a roll alone are not told."""
    roll, has_moved = before.roll, False
    lines: list[SummaryLine] = []
    for event in seen:
        seat = getattr(event, "seat", 0)
        subject, whom = ("You", "you") if seat == you else (names[seat], names[seat])
        match event:
            case events.DieRolled(value=value):
                roll = value
            case events.PawnMoved(to=to):
                has_moved, has_won = True, to == FINISH
                text = f"{subject} rolled {roll} and {'finished' if has_won else 'moved'}."
                lines.append(SummaryLine(seat, text, is_routine=not has_won))
            case events.PawnDetected() if has_moved:
                lines.append(SummaryLine(seat, f"{subject} met Stone and went back."))
            case events.PawnDetected():
                lines.append(SummaryLine(seat, f"Stone sent {whom} back."))
            case events.PawnDrifted():
                lines.append(SummaryLine(seat, f"A buoy sent {whom} back."))
            case events.PawnLeapt():
                lines.append(SummaryLine(seat, f"Willy took {whom} to the leader."))
    # What befell a pawn after its move says more than the move does.
    return [line for line in lines if not line.is_routine or line is lines[-1]]
