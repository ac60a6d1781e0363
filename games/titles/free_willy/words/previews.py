"""What a page shows of a move before it is made: how it ends, and where Stone may sail next."""

from games.engine.contract.chance import KeyedChance
from games.engine.contract.previews import Mark, Marks, Previews
from games.titles.free_willy.rules.apply_events import evolve
from games.titles.free_willy.rules.events import PawnDetected, PawnDrifted, PawnLeapt
from games.titles.free_willy.rules.movement import MoveEvents, sail
from games.titles.free_willy.rules.position import Position
from games.titles.free_willy.rules.routes import FINISH, routes_of
from games.titles.free_willy.rules.turns import decide, outcome

# A race ends before the next spin, so whether a move ends it does not depend on chance.
_ANY_CHANCE = KeyedChance(b"", "", 0)


def stones_reach(position: Position) -> list[str]:
    """The spaces that the vessel may enter on the next spin."""
    entered, _ = sail(routes_of(position.board), position.stone, max(position.board.spinner))
    return list(dict.fromkeys(entered))


def how_it_ends(position: Position, steps: MoveEvents) -> str:
    """Say in a few words what becomes of a pawn that takes these steps."""
    match steps[-1]:
        case PawnDetected():
            return "Stone sees you"
        case PawnDrifted():
            return "Buoy: go back"
        case PawnLeapt():
            return "Leap ahead"
    if steps[-1].to == FINISH:
        return "You win!"
    return "Stone is near" if steps[-1].to in stones_reach(position) else ""


def _marks(position: Position, seat: int) -> Marks:
    return Marks(tuple(map(Mark, stones_reach(position))), "Stone may sail to the red rings.")


def _warning(position: Position, seat: int, move: str) -> str:
    for event in decide(position, seat, move, _ANY_CHANCE):
        position = evolve(position, event)
    result = outcome(position)
    return "This ends the race, and you lose." if result and seat not in result.winners else ""


PREVIEWS = Previews(marks=_marks, warning=_warning)
