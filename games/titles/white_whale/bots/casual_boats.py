"""A casual boat: it throws what it can, gives First Aid, and rows out of the Whale's reach."""

from games.titles.white_whale.bots.move_targets import targets
from games.titles.white_whale.rules.attacks import in_reach
from games.titles.white_whale.rules.cards import ROPE_LENGTH, SMASH_REACH, throw_damage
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
    if "keen-eye" in moves and "harpoon" in hand:
        return "keen-eye"
    if whale.at is None or (whale.submerged and not seen.keen_eye):
        return None
    target = whale.at
    weapons = [c for c in hand if c == "harpoon" or (c == "rope" and not whale.submerged)]

    def worth(space: str) -> float:
        gap = distance(boat.at, space)
        sprints = max(0, gap - seen.steps_left)
        return sum(throw_damage(card, space, target) for card in weapons) - 0.6 * sprints - gap / 50

    reach = within(radius, boat.at, seen.steps_left + hand.count("sprint"))
    best = max(
        (s for s in reach if not boat.ropes or distance(s, target) <= ROPE_LENGTH), key=worth
    )
    if worth(best) <= 0:
        return None
    if best == boat.at:
        return min(weapons)
    verb = "move" if seen.steps_left else "sprint"
    nearer = [s for s in targets(moves, verb) if distance(s, best) < distance(boat.at, best)]
    return f"{verb} {min(nearer, key=lambda s: distance(s, best))}" if nearer else None


def _give_first_aid(seen: WhiteWhaleView, boat: BoatView, moves: list[str]) -> str | None:
    if patients := targets(moves, "first-aid"):
        return f"first-aid {min(patients, key=lambda seat: seen.boats[int(seat) - 1].crew)}"
    if "first-aid" in (boat.hand or ()):
        hurt = [other.at for other in seen.boats if other != boat and other.crew < FULL_CREW]
        for space in targets(moves, "move"):
            if any(distance(space, patient) <= 1 for patient in hurt):
                return f"move {space}"
    return None


def _keep_distance(seen: WhiteWhaleView, boat: BoatView, moves: list[str]) -> str | None:
    whale = seen.whale.last_seen or boat.at
    others = [other.at for other in seen.boats if other != boat and other.crew]

    def penalty(space: str) -> float:
        # One smash can catch boats that huddle.
        huddle = sum(distance(space, other) <= SMASH_REACH for other in others)
        return abs(distance(space, whale) - _SAFE_DISTANCE) + 0.4 * huddle

    best = min([boat.at, *targets(moves, "move")], key=penalty)
    return None if best == boat.at else f"move {best}"


def discard_or_end(seen: WhiteWhaleView, boat: BoatView, moves: list[str]) -> str:
    """Discard a card that the boat has no use for, or else end its turn."""
    hand = boat.hand or ()
    someone_hurt = any(other.crew < FULL_CREW for other in seen.boats if other != boat)
    wanted = {"first-aid": int(someone_hurt), "keen-eye": int(seen.whale.submerged), "sprint": 1}
    for card, most in wanted.items():
        if hand.count(card) > most:
            return f"discard {card}"
    if "end" in moves:
        return "end"
    return f"discard {next(card for card in (*wanted, 'rope', 'harpoon') if card in hand)}"
