"""Which moves are legal: those to which no rule objects.

An objection is read by the seat that moved, so it rests only on what that seat may know.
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


def waiting_on(table: Position) -> tuple[int, ...]:
    """The boats that owe an answer to an attack, or else the seat whose turn it is."""
    if table.attack:
        return table.attack.waiting_on
    return () if table.turn is None else (table.turn,)


def legal(table: Position, seat: int) -> list[str]:
    """The moves that a seat may play, whether or not it is waited on."""
    return [
        f"{verb} {target}".strip()
        for verb, target in _candidates(table, seat)
        if objection(table, seat, verb, target) is None
    ]


def objection(table: Position, seat: int, verb: str, target: str) -> str | None:
    """Say why a move cannot be played, or None if it can."""
    if why := _to_timing(table, seat, verb) or _to_card(table, seat, verb, target):
        return why
    if seat == WHALE:
        return _to_whale(table, verb, target)
    return _to_boat(table, table.boat(seat), verb, target)


def _candidates(table: Position, seat: int) -> Iterator[tuple[str, str]]:
    if table.phase == "start":
        yield from (("start", space) for space in spaces(table.radius))
        return
    at = table.whale.at if seat == WHALE else table.boat(seat).at
    if table.turn == seat:
        yield from (("move", space) for space in within(table.radius, at, table.steps_left))
    held = dict.fromkeys(table.hands[seat])
    for card in held:
        if card == "sprint":
            yield from ((card, space) for space in within(table.radius, at, 1))
        elif card in ("charge", "dive", "first-aid"):
            yield from ((card, str(boat.seat)) for boat in table.boats)
        else:
            yield card, ""
    yield from (("discard", card) for card in held)
    yield from (("brace", ""), ("end", ""))


def _to_timing(table: Position, seat: int, verb: str) -> str | None:
    if table.phase == "over":
        return "The match is over."
    if table.attack:
        if seat not in table.attack.waiting_on:
            boats = listed(f"boat {boat}" for boat in table.attack.waiting_on)
            return f"The {table.attack.card} is waiting for an answer from {boats}."
        if verb not in ("sprint", "brace"):
            return f'You must answer the {table.attack.card} first: "sprint SPACE" or "brace".'
        return None
    if table.phase == "start":
        if seat != WHALE:
            return "It is not your turn: the Whale has yet to choose where it starts."
        return None if verb == "start" else 'Choose where you begin first, with "start SPACE".'
    if verb == "start":
        return "The hunt has already started."
    if verb == "brace":
        return "There is no attack to brace for."
    if table.turn != seat and (verb != "sprint" or seat == WHALE):
        return "It is not your turn."
    if seat == WHALE and table.phase == "swim" and verb != "move":
        return f'Swim first. To stay where you are, play "move {table.whale.at}".'
    return None


def _to_card(table: Position, seat: int, verb: str, target: str) -> str | None:
    card = target if verb == "discard" else verb
    if card not in NAMES:
        return None
    if (card in WHALE_DECK) != (seat == WHALE):
        owner = "the Whale" if card in WHALE_DECK else "the boats"
        return f"Only {owner} can have a {NAMES[card]}."
    if card not in (hand := table.hands[seat]):
        held = listed(NAMES[card] for card in hand) or "no cards"
        return f"You have no {NAMES[card]}. You hold {held}."
    if seat == WHALE and table.plays_left == 0:
        return f"You have played your {WHALE_PLAYS} cards for this turn."
    return None


def _to_boat(table: Position, boat: Boat, verb: str, target: str) -> str | None:
    match verb:
        case "move" | "sprint" if target == boat.at:
            return f"You are already on {target}."
        case "move" if distance(boat.at, target) > table.steps_left:
            return _too_far(boat.at, target, table.steps_left)
        case "sprint" if (gap := distance(boat.at, target)) > 1:
            return f"{target} is {gap} steps away and a Sprint goes 1."
        # Ruling (A boat's turn): a roped boat may not go more than 3 from the Whale.
        case "move" | "sprint" if boat.ropes and distance(target, table.whale.at) > ROPE_LENGTH:
            gap = distance(target, table.whale.at)
            return f"{target} is {gap} from the Whale and your rope reaches {ROPE_LENGTH}."
        case "harpoon" | "rope":
            return _to_throw(table, boat, verb)
        case "keen-eye" if not table.whale.submerged:
            return "The Whale is on the surface, in plain sight."
        case "keen-eye" if table.keen_eye:
            return "You have already used a Keen Eye this turn."
        case "first-aid":
            return _to_first_aid(boat, table.boat(int(target)))
        case "end" if (spare := len(table.hands[boat.seat]) - boat.crew) > 0:
            more = counted(spare, "card")
            return f"A crew of {boat.crew} cannot keep so many cards: play or discard {more} first."
    return None


def _to_throw(table: Position, boat: Boat, card: str) -> str | None:
    whale = table.whale
    # Depth comes before range, which would give a hidden Whale's space away.
    if whale.submerged and card == "rope":
        return "A submerged Whale cannot be roped."
    if whale.submerged and not table.keen_eye:
        return "The Whale is submerged: a harpoon reaches it only after your Keen Eye."
    if (gap := distance(boat.at, whale.at)) > THROW:
        return f"The Whale on {whale.at} is {gap} away and a throw reaches {THROW}."
    if not throw_damage(card, boat.at, whale.at):
        return f"The Whale on {whale.at} is not in a straight line from {boat.at}."
    return None


def _to_first_aid(boat: Boat, patient: Boat) -> str | None:
    if patient.seat == boat.seat:
        return "First Aid is for another boat, not your own."
    if patient.crew >= FULL_CREW:
        return f"Boat {patient.seat} has a full crew."
    if (gap := distance(boat.at, patient.at)) > 1:
        return f"Boat {patient.seat} is {gap} away and First Aid reaches 1."
    return None


def _to_whale(table: Position, verb: str, target: str) -> str | None:
    whale = table.whale
    match verb:
        case "start" if target == centre(table.radius):
            return f"The boats are on {target}: start anywhere else."
        case "move" if table.phase != "swim":
            return "You have already swum this turn."
        case "move" if distance(whale.at, target) > table.steps_left:
            return _too_far(whale.at, target, table.steps_left)
        case "charge":
            return _to_charge(whale.at, table.boat(int(target)))
        case "smash" if all(distance(whale.at, boat.at) > SMASH_REACH for boat in table.crewed):
            return f"No crewed boat is within {SMASH_REACH} of you."
        case "dive" if not table.boat(int(target)).ropes:
            return f"Boat {target} has no rope on you."
        case "submerge" if table.ropes:
            return "You cannot submerge while you are roped."
        case "submerge" if whale.stays_under:
            return "You are already staying under for this round."
    return None


def _to_charge(whale: str, boat: Boat) -> str | None:
    if not boat.crew:
        return f"Boat {boat.seat} is empty."
    if boat.ropes:
        return f"Boat {boat.seat} is roped to you, so you cannot charge it."
    if (gap := distance(whale, boat.at)) != 1:
        return f"Boat {boat.seat} is {gap} away and a Charge needs it exactly 1 away."
    return None


def _too_far(origin: str, target: str, steps: int) -> str:
    return f"{target} is {counted(distance(origin, target), 'step')} away and you have {steps}."
