"""What a page shows of a move before it is made: how it ends, and where Stone may sail next."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from games.engine.contract.chance import KeyedChance
from games.engine.contract.previews import Mark, Marks, Previews
from games.engine.scenes.scene import Art
from games.titles.free_willy.art import outcomes
from games.titles.free_willy.rules.apply_events import evolve
from games.titles.free_willy.rules.events import PawnDetected, PawnDrifted, PawnLeapt
from games.titles.free_willy.rules.legality import legal
from games.titles.free_willy.rules.movement import MoveEvents, move_events, sail
from games.titles.free_willy.rules.position import Position
from games.titles.free_willy.rules.routes import FINISH, routes_of
from games.titles.free_willy.rules.turns import decide, outcome

# A race ends before the next spin, so whether a move ends it does not depend on chance.
_ANY_CHANCE = KeyedChance(b"", "", 0)


class Ending(NamedTuple):
    """What becomes of a pawn, in a few words and as a picture."""

    remark: str = ""
    picture: Art | None = None


def steps_of(position: Position, seat: int, move: str) -> MoveEvents:
    """What a legal move does to the seat's pawn."""
    chart, roll = routes_of(position.board), position.roll or 0
    return move_events(chart, position.pawns, position.stone, seat, roll, move)


def how_it_ends(position: Position, move: str, steps: MoveEvents) -> Ending:
    """Say what becomes of a pawn that takes these steps, and whether Stone may find it there."""
    last = steps[-1]
    if last.to == FINISH:
        return Ending("You win!", outcomes.WIN)
    risk = _risk(position, last.to)
    match last:
        case PawnDetected():
            return Ending("Caught! Go back", outcomes.SENT_BACK_BY_STONE)
        case PawnDrifted():
            remark, in_brief = "Buoy sends you back", "Back by buoy."
            picture = outcomes.sent_back_by_buoy(last.to)
        case PawnLeapt():
            remark, in_brief, picture = "Leap with Willy", "Leap!", outcomes.LEAP
        case _ if risk:
            # Its button would otherwise read the same as the path's.
            words = f"Channel: {risk}% risk" if move == "channel" else f"{risk}% risk of Stone"
            return Ending(words, outcomes.ringed(outcomes.STONE))
        case _:
            return Ending()
    if risk:
        return Ending(f"{in_brief} {risk}% risk", outcomes.ringed(picture))
    return Ending(remark, picture)


def _stones_reach(position: Position, spins: int) -> list[str]:
    furthest = spins * max(position.board.spinner)
    return sail(routes_of(position.board), position.stone, furthest)[0]


def _risk(position: Position, space: str) -> int:
    """The percent chance that Stone finds a pawn here before it moves again. 0 and 100 are sure."""
    # Stone sails at the start of every seat's turn, so once for each pawn before this one moves.
    spins = len(position.pawns)
    if space not in (reach := _stones_reach(position, spins)):
        return 0
    risk = _chance_of_more_than(reach.index(space), position.board.spinner, spins)
    return 100 if risk == 1 else min(max(round(100 * risk), 1), 99)


@lru_cache(maxsize=1024)
def _chance_of_more_than(total: int, spinner: tuple[int, ...], spins: int) -> Fraction:
    if not spins:
        return Fraction(total < 0)
    chances = (_chance_of_more_than(total - spun, spinner, spins - 1) for spun in spinner)
    return sum(chances, Fraction()) / len(spinner)


def _marks(position: Position, seat: int) -> Marks:
    """Ring each landing that Stone may reach, and the next spin's reach if it covers one."""
    landings = (steps_of(position, seat, move)[-1].to for move in legal(position, seat))
    ringed = [space for space in landings if _risk(position, space)]
    next_spin, legend = _stones_reach(position, 1), ""
    if set(ringed) & set(next_spin):
        ringed, legend = ringed + next_spin, "Stone may sail to the red rings."
    return Marks(tuple(map(Mark, dict.fromkeys(ringed))), legend)


def _warning(position: Position, seat: int, move: str) -> str:
    for event in decide(position, seat, move, _ANY_CHANCE):
        position = evolve(position, event)
    result = outcome(position)
    return "This ends the race, and you lose." if result and seat not in result.winners else ""


PREVIEWS = Previews(marks=_marks, warning=_warning)
