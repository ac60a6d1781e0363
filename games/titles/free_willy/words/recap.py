"""A turn of a race in one line."""

from collections.abc import Sequence

from games.engine.contract.events import Event
from games.titles.free_willy.rules import events
from games.titles.free_willy.rules.view import FreeWillyView
from games.titles.free_willy.words.sentences import describe_seat, place


def describe_turn(
    seen: Sequence[Event], before: FreeWillyView, names: Sequence[str], you: int | None
) -> str:
    """Say where Stone sailed, whom he detected, and where the pawn went."""

    def who(seat: int, pronoun: str = "you") -> str:
        return pronoun if seat == you else describe_seat(seat, names)

    sentences: list[str] = []
    has_rolled = has_moved = False
    for event in seen:
        match event:
            case events.VesselSailed(to=to) if to != before.stone.at:
                sentences.append(f"Stone sailed to {place(to)}")
            case events.PawnDetected(to=to) if has_moved:
                sentences[-1] += f", met Stone there, and went back to the seaweed on {to}"
            case events.PawnDetected(seat=seat, at=at, to=to):
                sentences.append(f"Stone sent {who(seat)} from {place(at)} to the seaweed on {to}")
            case events.DieRolled(seat=seat, value=value):
                sentences.append(f"{who(seat, 'You')} rolled {value}")
                has_rolled = True
            case events.PawnMoved(seat=seat, to=to):
                subject = f"{sentences.pop()} and" if has_rolled else who(seat, "You")
                sentences.append(f"{subject} moved to {place(to)}")
                has_moved = True
            case events.PawnDrifted(seat=seat, to=to):
                sentences.append(f"A buoy sent {who(seat)} back to {place(to)}")
            case events.PawnLeapt(seat=seat, to=to):
                sentences.append(f"Willy took {who(seat)} to the leader on {place(to)}")
            case events.RaceEnded(reason=events.EndReason.TURN_LIMIT):
                sentences.append("The turns ran out")
    return " ".join(f"{sentence}." for sentence in sentences)
