"""What a seat could still achieve: an attack, a dodge, a throw, or a use for a Keen Eye."""

from msgspec.structs import replace

from games.titles.white_whale.rules.attacks import in_reach, threatened_by_smash
from games.titles.white_whale.rules.cards import ROPE_LENGTH, throw_damage
from games.titles.white_whale.rules.hexes import distance, within
from games.titles.white_whale.rules.position import WHALE, Position
from games.titles.white_whale.words.choices.trial import Trial


def attacks_after_a_swim(position: Position) -> dict[str, dict[str, int]]:
    """The crew that a Charge or Smash could take, by card and by the space swum to."""
    crew: dict[str, dict[str, int]] = {"charge": {}, "smash": {}}
    for space in sorted(within(position.radius, position.whale.at, position.steps_left)):
        there = Trial(position, WHALE).play(f"move {space}")
        if any(there.allows(f"charge {boat.seat}") for boat in position.boats):
            crew["charge"][space] = 1
        if there.allows("smash"):
            crew["smash"][space] = len(threatened_by_smash(there.position))
    return crew


def sprints_to_safety(position: Position, seat: int) -> int | None:
    """The fewest Sprints that dodge the attack, or None if those in the hand cannot."""
    if (attack := position.attack) is None:
        return 0
    for sprints in range(position.hands[seat].count("sprint") + 1):
        spaces = _spaces_within(position, seat, sprints)
        if not all(in_reach(attack, position.whale.at, space) for space in spaces):
            return sprints
    return None


def can_throw_within(position: Position, seat: int, card: str, steps: int) -> bool:
    """Whether a card in the hand could be thrown after so many steps."""
    whale = position.whale
    is_shielded = whale.submerged and (card == "rope" or not position.keen_eye)
    if is_shielded or card not in position.hands[seat]:
        return False
    return any(throw_damage(card, at, whale.at) for at in _spaces_within(position, seat, steps))


def keen_eye_gain(position: Position, seat: int) -> str:
    """Say what a Keen Eye would gain now, or "" if it would gain nothing."""
    hand = position.hands[seat]
    if position.whale.drift and "harpoon" in hand:
        return "Shows where the Whale is, and lets you harpoon it this turn if you can reach it."
    if position.whale.drift:
        return "Shows every boat where the Whale is, but you have no Harpoon to throw at it."
    steps = position.steps_left + hand.count("sprint")
    if can_throw_within(replace(position, keen_eye=True), seat, "harpoon", steps):
        return "Lets you harpoon the Whale this turn, although it is under water."
    return ""


def _spaces_within(position: Position, seat: int, steps: int) -> list[str]:
    boat = position.boat(seat)
    return [
        space
        for space in within(position.radius, boat.at, steps)
        if not boat.ropes or distance(space, position.whale.at) <= ROPE_LENGTH
    ]
