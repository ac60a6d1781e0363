"""Which moves are legal, and why another is not.

The reason is shown to the seat that moved, so it rests only on what that seat may know.
"""

from collections.abc import Iterator

from games.engine.words.english import counted, listed
from games.titles.white_whale.rules.cards import (
    NAMES,
    ROPE_LENGTH,
    SMASH_REACH,
    THROW,
    WHALE_DECK,
    throw_damage,
)
from games.titles.white_whale.rules.hexes import centre, distance, spaces, within
from games.titles.white_whale.rules.position import (
    FULL_CREW,
    WHALE,
    WHALE_PLAYS,
    Boat,
    Position,
)


def waiting_on(position: Position) -> tuple[int, ...]:
    """The boats that owe an answer to an attack, or else the seat whose turn it is."""
    if position.attack:
        return position.attack.waiting_on
    return () if position.turn is None else (position.turn,)


def legal(position: Position, seat: int) -> list[str]:
    """The moves that a seat may play, whether or not it is waited on."""
    return [
        f"{verb} {target}".strip()
        for verb, target in _candidates(position, seat)
        if why_illegal(position, seat, verb, target) is None
    ]


def why_illegal(position: Position, seat: int, verb: str, target: str) -> str | None:
    """Say why a move cannot be played, or None if it can."""
    if why := _timing_problem(position, seat, verb) or _card_problem(position, seat, verb, target):
        return why
    if seat == WHALE:
        return _whale_problem(position, verb, target)
    return _boat_problem(position, position.boat(seat), verb, target)


def _candidates(position: Position, seat: int) -> Iterator[tuple[str, str]]:
    if position.phase == "start":
        yield from (("start", space) for space in spaces(position.radius))
        return
    at = position.whale.at if seat == WHALE else position.boat(seat).at
    if position.turn == seat:
        yield from (("move", space) for space in within(position.radius, at, position.steps_left))
    held = dict.fromkeys(position.hands[seat])
    for card in held:
        if card == "sprint":
            yield from ((card, space) for space in within(position.radius, at, 1))
        elif card in ("charge", "dive", "first-aid"):
            yield from ((card, str(boat.seat)) for boat in position.boats)
        else:
            yield card, ""
    yield from (("discard", card) for card in held)
    yield from (("brace", ""), ("end", ""))


def _timing_problem(position: Position, seat: int, verb: str) -> str | None:
    if position.phase == "over":
        return "The match is over."
    if position.attack:
        if seat not in position.attack.waiting_on:
            boats = listed(f"boat {boat}" for boat in position.attack.waiting_on)
            return f"The {position.attack.card} is waiting for an answer from {boats}."
        if verb not in ("sprint", "brace"):
            return f'You must answer the {position.attack.card} first: "sprint SPACE" or "brace".'
        return None
    if position.phase == "start":
        if seat != WHALE:
            return "It is not your turn: the Whale has yet to choose where it starts."
        return None if verb == "start" else 'Choose where you begin first, with "start SPACE".'
    if verb == "start":
        return "The hunt has already started."
    if verb == "brace":
        return "There is no attack to brace for."
    if position.turn != seat and (verb != "sprint" or seat == WHALE):
        return "It is not your turn."
    if seat == WHALE and position.phase == "swim" and verb != "move":
        return f'Swim first. To stay where you are, play "move {position.whale.at}".'
    return None


def _card_problem(position: Position, seat: int, verb: str, target: str) -> str | None:
    card = target if verb == "discard" else verb
    if card not in NAMES:
        return None
    if (card in WHALE_DECK) != (seat == WHALE):
        owner = "the Whale" if card in WHALE_DECK else "the boats"
        return f"Only {owner} can have a {NAMES[card]}."
    if card not in (hand := position.hands[seat]):
        held = listed(NAMES[card] for card in hand) or "no cards"
        return f"You have no {NAMES[card]}. You hold {held}."
    if seat == WHALE and position.plays_left == 0:
        return f"You have played your {WHALE_PLAYS} cards for this turn."
    return None


def _boat_problem(position: Position, boat: Boat, verb: str, target: str) -> str | None:
    match verb:
        case "move" | "sprint" if target == boat.at:
            return f"You are already on {target}."
        case "move" if distance(boat.at, target) > position.steps_left:
            return _too_far(boat.at, target, position.steps_left)
        case "sprint" if (gap := distance(boat.at, target)) > 1:
            return f"{target} is {gap} steps away and a Sprint goes 1."
        # Ruling (A boat's turn): a roped boat may not go more than 3 from the Whale.
        case "move" | "sprint" if boat.ropes and distance(target, position.whale.at) > ROPE_LENGTH:
            gap = distance(target, position.whale.at)
            return f"{target} is {gap} from the Whale and your rope reaches {ROPE_LENGTH}."
        case "harpoon" | "rope":
            return _throw_problem(position, boat, verb)
        case "keen-eye" if not position.whale.submerged:
            return "The Whale is on the surface, in plain sight."
        case "keen-eye" if position.keen_eye:
            return "You have already used a Keen Eye this turn."
        case "first-aid":
            return _first_aid_problem(boat, position.boat(int(target)))
        case "end" if (spare := len(position.hands[boat.seat]) - boat.crew) > 0:
            more = counted(spare, "card")
            return f"A crew of {boat.crew} cannot keep so many cards: play or discard {more} first."
    return None


def _throw_problem(position: Position, boat: Boat, card: str) -> str | None:
    whale = position.whale
    # Depth comes before range, which would give a hidden Whale's space away.
    if whale.submerged and card == "rope":
        return "A submerged Whale cannot be roped."
    if whale.submerged and not position.keen_eye:
        return "The Whale is submerged: a harpoon reaches it only after a Keen Eye."
    if (gap := distance(boat.at, whale.at)) > THROW:
        return f"The Whale on {whale.at} is {gap} away and a throw reaches {THROW}."
    if not throw_damage(card, boat.at, whale.at):
        return f"The Whale on {whale.at} is not in a straight line from {boat.at}."
    return None


def _first_aid_problem(boat: Boat, patient: Boat) -> str | None:
    if patient.seat == boat.seat:
        return "First Aid is for another boat, not your own."
    if patient.crew >= FULL_CREW:
        return f"Boat {patient.seat} has a full crew."
    if (gap := distance(boat.at, patient.at)) > 1:
        return f"Boat {patient.seat} is {gap} away and First Aid reaches 1."
    return None


def _whale_problem(position: Position, verb: str, target: str) -> str | None:
    whale = position.whale
    match verb:
        case "start" if target == centre(position.radius):
            return f"The boats are on {target}: start anywhere else."
        case "move" if position.phase != "swim":
            return "You have already swum this turn."
        case "move" if distance(whale.at, target) > position.steps_left:
            return _too_far(whale.at, target, position.steps_left)
        case "charge":
            return _charge_problem(whale.at, position.boat(int(target)))
        case "smash" if all(distance(whale.at, boat.at) > SMASH_REACH for boat in position.crewed):
            return f"No crewed boat is within {SMASH_REACH} of you."
        case "dive" if not position.boat(int(target)).ropes:
            return f"Boat {target} has no rope on you."
        case "submerge" if position.ropes:
            return "You cannot submerge while you are roped."
        case "submerge" if whale.stays_under:
            return "You are already staying under for this round."
    return None


def _charge_problem(whale: str, boat: Boat) -> str | None:
    if not boat.crew:
        return f"Boat {boat.seat} is empty."
    if boat.ropes:
        return f"Boat {boat.seat} is roped to you, so you cannot charge it."
    if (gap := distance(whale, boat.at)) != 1:
        return f"Boat {boat.seat} is {gap} away and a Charge needs it exactly 1 away."
    return None


def _too_far(origin: str, target: str, steps: int) -> str:
    return f"{target} is {counted(distance(origin, target), 'step')} away and you have {steps}."
