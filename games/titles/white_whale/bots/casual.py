"""The casual bot: it plans the rest of this turn again before each move, and looks no further."""

from random import Random
from typing import Any

import msgspec

from games.titles.white_whale.rules.attacks import in_reach
from games.titles.white_whale.rules.cards import ROPE_LENGTH, SMASH_REACH, throw_damage
from games.titles.white_whale.rules.hexes import distance, within
from games.titles.white_whale.rules.position import FULL_CREW, WHALE, WHALE_STEPS, Attack
from games.titles.white_whale.rules.view import BoatView, WhiteWhaleView

# Just beyond a swim and a charge, and near enough to row into range next turn.
_SAFE_DISTANCE = WHALE_STEPS + 2


def casual(view: dict[str, Any], seat: int, legal: list[str], random: Random) -> str:
    """Do the most damage that this turn allows, then keep out of harm's way."""
    seen = msgspec.convert(view, WhiteWhaleView)
    # Equally good moves are taken in a random order, so that the bot cannot be read.
    moves = random.sample(legal, len(legal))
    if seat == WHALE:
        return _whale_move(seen, moves)
    boat = seen.boats[seat - 1]
    if seen.attack:
        return _dodge(seen, seen.attack, boat, moves)
    return (
        _strike(seen, boat, moves, view["options"]["radius"])
        or _give_first_aid(seen, boat, moves)
        or _keep_distance(seen, boat, moves)
        or discard_or_end(seen, boat, moves)
    )


def targets(moves: list[str], verb: str) -> list[str]:
    """What follows a verb in each of the moves that have it."""
    return [move.split()[1] for move in moves if move.startswith(f"{verb} ")]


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


def _whale_move(seen: WhiteWhaleView, moves: list[str]) -> str:
    if seen.phase == "start":
        boats = seen.boats[0].at
        return f"start {max(targets(moves, 'start'), key=lambda space: distance(space, boats))}"
    if seen.phase == "swim":
        return f"move {max(targets(moves, 'move'), key=lambda space: _swim_score(seen, space))}"
    is_roped = any(boat.ropes for boat in seen.boats)
    if seen.whale.hit_points > is_roped:
        if "smash" in moves:
            return "smash"
        for card in ("dive", "charge"):
            if seats := targets(moves, card):
                return f"{card} {min(seats, key=lambda seat: seen.boats[int(seat) - 1].crew)}"
    if "submerge" in moves:
        return "submerge"
    hand = seen.whale.hand or ()
    for card, most in (("dive", 1), ("submerge", 1), ("charge", 2)):
        if hand.count(card) > most and f"discard {card}" in moves:
            return f"discard {card}"
    return "end"


def _swim_score(seen: WhiteWhaleView, space: str) -> float:
    """How many crew the Whale's hand could take from a space, less the danger of lying there."""
    hand = seen.whale.hand or ()
    gaps = [(boat, distance(space, boat.at)) for boat in seen.boats if boat.crew]
    smashes = sum(min(hand.count("smash"), boat.crew) for boat, gap in gaps if gap <= SMASH_REACH)
    charge = "charge" in hand and any(gap == 1 and not boat.ropes for boat, gap in gaps)
    nearest = min(gap for _, gap in gaps)
    if smashes or charge:
        return smashes + charge + nearest / 50
    # With nothing in reach, an armed Whale closes in and an unarmed one gets away.
    return -nearest / 50 if {"smash", "charge"} & set(hand) else nearest / 50 - 1
