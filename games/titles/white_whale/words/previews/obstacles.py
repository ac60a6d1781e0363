"""Why a card cannot be played, and why a boat gets no turns."""

from games.titles.white_whale.rules.hexes import distance, within
from games.titles.white_whale.rules.legality import why_illegal
from games.titles.white_whale.rules.position import FULL_CREW, WHALE, Position
from games.titles.white_whale.words.choices.trial import Trial


def why_unplayable(position: Position, seat: int, card: str) -> str:
    """The refusal that the card's move gets when it is aimed at its likeliest target."""
    return why_illegal(position, seat, card, _likeliest_target(position, seat, card)) or ""


def why_skipped(position: Position, seat: int) -> str:
    """Tell an empty boat what has become of it."""
    if seat == WHALE or position.boat(seat).crew:
        return ""
    return (
        "Your boat is empty, so you miss your turns. "
        "A boat within 1 space of yours can bring you back with First Aid."
    )


def _likeliest_target(position: Position, seat: int, card: str) -> str:
    if position.phase == "start":
        return ""
    at = Trial(position, seat).at
    others = sorted(
        (boat for boat in position.boats if boat.seat != seat), key=lambda b: distance(at, b.at)
    )
    match card:
        case "sprint":
            return next(space for space in within(position.radius, at, 1) if space != at)
        case "first-aid":
            return str(min(others, key=lambda boat: boat.crew == FULL_CREW).seat)
        case "charge" | "dive":
            return str(min(others, key=lambda boat: not boat.crew).seat)
    return ""
