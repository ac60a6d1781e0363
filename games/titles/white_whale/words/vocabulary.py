"""The words that one seat can use in one position, and what each direction means."""

from functools import partial
from math import hypot

from games.engine.contract.vocabulary import Aim, Target, Vocabulary
from games.titles.white_whale.rules.attacks import threatened_by_smash
from games.titles.white_whale.rules.cards import WHALE_DECK, WHALER_DECK, throw_damage
from games.titles.white_whale.rules.hexes import centre, distance, offset
from games.titles.white_whale.rules.position import FULL_CREW, WHALE, Position
from games.titles.white_whale.words import everyday_phrases

_VERBS = {
    **dict.fromkeys(("start", "move", "sprint"), Target.SPACE),
    **dict.fromkeys(("charge", "dive", "first-aid"), Target.SEAT),
    **dict.fromkeys(("harpoon", "rope", "keen-eye", "smash", "submerge"), Target.NONE),
    "discard": Target.CARD,
    **dict.fromkeys(("brace", "end"), Target.NONE),
}
_BOAT_COLOURS = ("red", "green", "blue")
_ORDINALS, _NUMBERS = ("first|1st", "second|2nd", "third|3rd"), ("one", "two", "three")


def vocabulary(position: Position, seat: int) -> Vocabulary[Position]:
    """The words for a seat. Some depend on the phase: in a dodge, to row is to sprint."""
    travel = "start" if position.phase == "start" else "sprint" if position.attack else "move"
    actions, hints = _phrases_for(position, seat)
    theirs = "|".join(WHALER_DECK if seat == WHALE else WHALE_DECK).replace("-", " ")
    return Vocabulary(
        verbs=_VERBS,
        actions={**actions, everyday_phrases.TRAVEL: (travel,)},
        hints=hints,
        nouns=f"{everyday_phrases.NOUNS}, "
        f"(the|his|her|that|your|this|their|those) ({theirs}|ropes|attack)",
        fillers="(my|the|) (whale|boat) goes, (when|once) i (see|find|spot) (him|it), "
        "and (wait|rest|lurk|hide there), off, out, over, across, round, around, past, "
        "start (by|with), + (1|2) crew, "
        " to (start|begin) with, (finish|end) (him|it|her) off",
        manner=everyday_phrases.MANNER,
        seats=_seat_names(position, seat),
        details=partial(_details, seat),
        travel_verb=travel,
        own_space=partial(_space_of, seat),
        directions=everyday_phrases.DIRECTIONS,
        fit=partial(_fit, seat),
        open_words=("dodge",) if position.attack else (),
    )


def _phrases_for(
    position: Position, seat: int
) -> tuple[everyday_phrases.Phrases, everyday_phrases.Phrases]:
    """The actions and the hints, narrowed by the phase and by the seat's own hand."""
    if position.phase == "start":
        return everyday_phrases.ACTIONS | {everyday_phrases.STARTS: ("start",)}, {}
    if position.attack:
        return (
            everyday_phrases.ACTIONS | everyday_phrases.DODGE_ACTIONS,
            everyday_phrases.DODGE_HINTS,
        )
    hand = position.hands[seat]
    actions = everyday_phrases.ACTIONS | {"dodge": ("sprint",)}
    # With no First Aid in hand, "help" is only a word.
    playable = {*hand, "discard", "end"}
    hints = {
        text: tuple(verb for verb in verbs if verb in playable)
        for text, verbs in everyday_phrases.HINTS.items()
        if playable.intersection(verbs)
    }
    for card in dict.fromkeys(hand):
        named = f"(the|a|my|one|that|) (other|spare|) {card.replace('-', ' ')} (card|)"
        actions[f"(throw|toss|chuck) {named} (away|out|overboard)"] = (f"discard {card}",)
        if seat != WHALE and card not in everyday_phrases.THROWS:
            hints[f"(throw|toss|chuck) {named}"] = (f"discard {card}",)
        if card in ("keen-eye", "sprint"):
            # Any other card could be dropped on somebody.
            actions[f"drop (the|my) {card.replace('-', ' ')} (card|)"] = (f"discard {card}",)
    if seat == WHALE:
        actions["throw, toss, chuck"] = ("discard",)
        hints["harpoon, rope"] = everyday_phrases.THROWS
        if "submerge" in hand and not position.ropes:
            hints["dive, dive down"] = ("submerge",)
    else:
        can_rope = "rope" in hand and not position.whale.submerged
        actions[everyday_phrases.THROWING] = everyday_phrases.THROWS if can_rope else ("harpoon",)
        if "sprint" in hand:
            hints["dash"] = ("move", "sprint")
        hints["toss"] = (*everyday_phrases.THROWS, "discard")
        if can_rope and hand.count("harpoon") == 1:
            hints["harpoons"] = everyday_phrases.THROWS
        if can_rope and "harpoon" not in hand:
            hints["harpoon"] = ("rope",)
    return actions, hints


def boat_names(seat: int) -> str:
    """The phrases that name a boat by its number or its colour."""
    colour, ordinal, number = _BOAT_COLOURS[seat - 1], _ORDINALS[seat - 1], _NUMBERS[seat - 1]
    numbered = f"(boat|seat|ship|player) (number|no|#|) ({seat}|{number})"
    return f"{numbered}, boat{seat}, ({ordinal}) boat, {colour} (boat|one|)"


def _seat_names(position: Position, seat: int) -> dict[str, int]:
    names = {"myself, ourselves, (my|our) (own|) (boat|crew|whale)": seat}
    names |= {"whale, wale, white whale, moby, moby dick, beast": WHALE}
    names |= {boat_names(boat.seat): boat.seat for boat in position.boats}
    others = [boat for boat in position.boats if boat.seat != seat]
    here = _space_of(seat, position) or centre(position.radius)
    nearest = min(distance(here, boat.at) for boat in others)
    described = {
        "roped boat, (boat|one) (that|who|which) (has|) roped me, (boat|one) with the rope": [
            boat for boat in others if boat.ropes and seat == WHALE
        ],
        "(damaged|hurt|injured|wounded) boat": [boat for boat in others if boat.crew < FULL_CREW],
        "other boat, teammate, team mate, partner, ally": others,
        "(nearest|closest|nearer|closer) (boat|one), (boat|one) (next to|beside) me": [
            boat for boat in others if distance(here, boat.at) == nearest
        ],
    }
    return names | {text: boats[0].seat for text, boats in described.items() if len(boats) == 1}


def _space_of(seat: int, position: Position) -> str | None:
    return (position.whale.at if seat == WHALE else position.boat(seat).at) or None


def _seen_at(viewer: int, position: Position, seat: int) -> str | None:
    """Where a viewer last saw a seat's piece."""
    return position.whale.last_seen if seat == WHALE != viewer else _space_of(seat, position)


def _details(seat: int, position: Position, move: str) -> set[str]:
    """The seats that a move acts on, and their spaces."""
    verb, _, target = move.partition(" ")
    touched: tuple[int, ...] = ()
    if verb in (*everyday_phrases.THROWS, "keen-eye") or position.attack:
        touched = (WHALE,)
    elif verb == "smash":
        touched = threatened_by_smash(position)
    elif _VERBS[verb] == Target.SEAT:
        touched = (int(target),)
    spaces = [] if position.attack else [_seen_at(seat, position, other) for other in touched]
    return {*map(str, touched), *filter(None, spaces)}


def _fit(seat: int, position: Position, move: str, aim: Aim) -> float:
    """Score a move to a space by how well it follows an aim."""
    space, here = move.partition(" ")[2], _space_of(seat, position) or centre(position.radius)
    foes = [boat.seat for boat in position.crewed] if seat == WHALE else [WHALE]
    landmarks = foes if aim.seat is None else [aim.seat]
    others = [_seen_at(seat, position, other) or here for other in landmarks]
    gap = min(distance(space, other) for other in others)
    steps = distance(here, space)
    miscount = 0 if aim.steps is None else 100 * abs(steps - aim.steps)
    keeps_away = (position.attack or position.phase == "start") and aim.seat in (None, WHALE)
    direction = aim.direction or ("away" if keeps_away else None)
    if direction == "away":
        return gap - miscount
    if direction == "onto":
        return -gap
    if direction == "middle":
        return -distance(space, centre(position.radius))
    if direction in ("toward", None):
        has_aim = seat != WHALE and throw_damage("harpoon", space, others[0]) > 0
        return -abs(gap - 1) + 1.5 * has_aim - steps / 10 - miscount
    return _along(direction, here, space) + steps / 100 - miscount


def _along(compass_point: str, origin: str, space: str) -> float:
    """How nearly the way to a space follows a point of the compass. 1 is exactly."""
    rows, diagonals = offset(origin, space)
    east, south = diagonals - rows / 2, rows * 0.866
    wanted_east = ("east" in compass_point) - ("west" in compass_point)
    wanted_south = ("south" in compass_point) - ("north" in compass_point)
    length = hypot(east, south) * hypot(wanted_east, wanted_south)
    return (east * wanted_east + south * wanted_south) / length if length else -1
