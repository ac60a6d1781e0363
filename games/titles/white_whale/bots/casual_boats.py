"""A casual boat: it throws what it can, gives First Aid, and rows out of the Whale's reach."""

from games.titles.white_whale.bots.move_targets import targets
from games.titles.white_whale.rules.attacks import in_reach
from games.titles.white_whale.rules.cards import ROPE_LENGTH, SMASH_REACH, THROW, throw_damage
from games.titles.white_whale.rules.hexes import distance, within
from games.titles.white_whale.rules.position import FULL_CREW, WHALE_STEPS, Attack
from games.titles.white_whale.rules.view import BoatView, WhiteWhaleView

# Just beyond a swim and a charge, and near enough to row into range next turn.
_SAFE_DISTANCE = WHALE_STEPS + 2


def boat_move(seen: WhiteWhaleView, boat: BoatView, moves: list[str], radius: int) -> str:
    """Choose a boat's move. Of equally good moves, it takes the first."""
    if seen.attack:
        return _dodge(seen, seen.attack, boat, moves)
    return (
        _strike(seen, boat, moves, radius)
        or _give_first_aid(seen, boat, moves)
        or _keep_distance(seen, boat, moves)
        or _trade_sprint(seen, boat, moves)
        or discard_or_end(seen, boat, moves)
    )


def _dodge(seen: WhiteWhaleView, attack: Attack, boat: BoatView, moves: list[str]) -> str:
    whale, spare = seen.whale.at or "", (boat.hand or ()).count("sprint") - 1
    escapes = [
        space
        for space in targets(moves, "sprint")
        if not in_reach(attack, whale, space)
        or (distance(whale, boat.at) < distance(whale, space) > SMASH_REACH - spare)
    ]
    if not escapes:
        return "brace"
    return f"sprint {max(escapes, key=lambda space: distance(space, attack.space or whale))}"


def _strike(seen: WhiteWhaleView, boat: BoatView, moves: list[str], radius: int) -> str | None:
    hand, whale = boat.hand or (), seen.whale
    steps = seen.steps_left + hand.count("sprint")
    if "keen-eye" in moves and "harpoon" in hand:
        may_reach = distance(boat.at, whale.last_seen or boat.at) - whale.drift <= steps + THROW
        return "keen-eye" if may_reach else None
    weapons = [c for c in hand if c == "harpoon" or (c == "rope" and not whale.submerged)]
    if not weapons or whale.at is None or (whale.submerged and not seen.keen_eye):
        return None
    target = whale.at

    def damage(space: str) -> int:
        return sum(throw_damage(card, space, target) for card in weapons)

    def preference(space: str) -> tuple[int, int, int]:
        # Each step that it saves, and each space of range, helps it to get away afterwards.
        lead = distance(space, target) - distance(boat.at, space)
        return damage(space), lead, -_crowding(seen, boat, space)

    spaces = [
        space
        for space in within(radius, boat.at, steps)
        if damage(space) and (not boat.ropes or distance(space, target) <= ROPE_LENGTH)
    ]
    if not spaces:
        return None
    best = max(spaces, key=preference)
    if best == boat.at:
        return min(weapons)
    verb = "move" if seen.steps_left else "sprint"
    nearer = [s for s in targets(moves, verb) if distance(s, best) < distance(boat.at, best)]
    return f"{verb} {min(nearer, key=lambda s: distance(s, best))}" if nearer else None


def _crowding(seen: WhiteWhaleView, boat: BoatView, space: str) -> int:
    """How near a space is to the other crews. One smash can catch boats that huddle."""
    others = (other.at for other in seen.boats if other != boat and other.crew)
    return sum(max(0, SMASH_REACH + 1 - distance(space, other)) for other in others)


def _give_first_aid(seen: WhiteWhaleView, boat: BoatView, moves: list[str]) -> str | None:
    if patients := targets(moves, "first-aid"):
        return f"first-aid {min(patients, key=lambda seat: seen.boats[int(seat) - 1].crew)}"
    if "first-aid" in (boat.hand or ()):
        hurt = _hurt_boats(seen, boat)
        for space in targets(moves, "move"):
            if any(distance(space, patient) <= 1 for patient in hurt):
                return f"move {space}"
    return None


def _keep_distance(seen: WhiteWhaleView, boat: BoatView, moves: list[str]) -> str | None:
    """Row, and then sprint, away from the Whale, and towards any boat that it could heal."""
    whale, hand = seen.whale.last_seen or boat.at, boat.hand or ()
    patients = _hurt_boats(seen, boat) if "first-aid" in hand else []

    def penalty(space: str) -> float:
        to_patient = min((distance(space, patient) for patient in patients), default=0)
        off_station = abs(distance(space, whale) - _SAFE_DISTANCE)
        return off_station + 0.2 * _crowding(seen, boat, space) + 0.5 * to_patient

    for verb in ("move", "sprint"):
        if (best := min([boat.at, *targets(moves, verb)], key=penalty)) != boat.at:
            return f"{verb} {best}"
    return None


def _hurt_boats(seen: WhiteWhaleView, boat: BoatView) -> list[str]:
    return [other.at for other in seen.boats if other != boat and other.crew < FULL_CREW]


def _trade_sprint(seen: WhiteWhaleView, boat: BoatView, moves: list[str]) -> str | None:
    """At a safe distance, a Sprint only takes the place of a weapon."""
    is_safe = distance(boat.at, seen.whale.last_seen or boat.at) >= _SAFE_DISTANCE
    return "discard sprint" if is_safe and "discard sprint" in moves else None


def discard_or_end(seen: WhiteWhaleView, boat: BoatView, moves: list[str]) -> str:
    """Discard a card that the boat has no use for, or else end its turn."""
    hand = boat.hand or ()
    someone_hurt = bool(_hurt_boats(seen, boat))
    wanted = {"first-aid": int(someone_hurt), "keen-eye": int(seen.whale.submerged), "sprint": 1}
    for card, most in wanted.items():
        if hand.count(card) > most:
            return f"discard {card}"
    if "end" in moves:
        return "end"
    return f"discard {next(card for card in (*wanted, 'rope', 'harpoon') if card in hand)}"
