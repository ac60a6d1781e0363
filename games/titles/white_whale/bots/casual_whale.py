"""The casual Whale: it swims to where its hand does most harm, plays it, and draws afresh."""

from collections.abc import Mapping

from games.titles.white_whale.bots.move_targets import targets
from games.titles.white_whale.rules.hexes import distance
from games.titles.white_whale.rules.view import BoatView, WhiteWhaleView

# Roughly how often an attack lands. A boat needs three Sprints to escape a smash from no distance,
# two from 1 space away, and one from 2 spaces away or to escape a charge.
_SMASH_CHANCE = {0: 1.0, 1: 0.85, 2: 0.5}
_CHARGE_CHANCE = 0.5


def whale_move(seen: WhiteWhaleView, moves: list[str], deck: Mapping[str, int]) -> str:
    """Choose the Whale's move. Of equally good moves, it takes the first."""
    if seen.phase == "start":
        boats = seen.boats[0].at
        return f"start {max(targets(moves, 'start'), key=lambda space: distance(space, boats))}"
    if seen.phase == "swim":
        return _swim(seen, moves)
    return _attack(seen, moves) or _submerge_or_discard(seen, moves, deck)


def _can_afford_to_attack(seen: WhiteWhaleView) -> bool:
    # A toll that kills the Whale is worth paying only for the last of the crew, which is a draw.
    return (
        seen.whale.hit_points > 1
        or not any(boat.ropes for boat in seen.boats)
        or sum(boat.crew for boat in seen.boats) == 1
    )


def _swim(seen: WhiteWhaleView, moves: list[str]) -> str:
    hand = (seen.whale.hand or ()) if _can_afford_to_attack(seen) else ()
    boats = [boat for boat in seen.boats if boat.crew]
    smashes, dives = hand.count("smash"), hand.count("dive")
    can_hide = "submerge" in hand and sum(boat.ropes for boat in boats) <= dives

    def worth(space: str) -> tuple[float, int]:
        gaps = [(boat, distance(space, boat.at)) for boat in boats]
        crew = sum(_SMASH_CHANCE.get(gap, 0) * min(smashes, boat.crew) for boat, gap in gaps)
        if "charge" in hand and any(gap == 1 and boat.ropes <= dives for boat, gap in gaps):
            crew += _CHARGE_CHANCE
        # Under water it stalks the boats, ready for its next hand. On the surface it keeps away.
        nearest = min(gap for _, gap in gaps)
        return crew, -nearest if can_hide else nearest

    return f"move {max(targets(moves, 'move'), key=worth)}"


def _attack(seen: WhiteWhaleView, moves: list[str]) -> str | None:
    """Dive first, to be rid of the toll, and charge last, because it pushes the boat away."""
    if not _can_afford_to_attack(seen):
        return None

    def boats(card: str) -> list[BoatView]:
        return [seen.boats[int(seat) - 1] for seat in targets(moves, card)]

    if roped := boats("dive"):
        # An empty boat loses all of its ropes at once.
        return f"dive {min(roped, key=lambda boat: (min(boat.ropes, boat.crew), boat.crew)).seat}"
    if "smash" in moves:
        return "smash"
    if adjacent := boats("charge"):
        return f"charge {min(adjacent, key=lambda boat: boat.crew).seat}"
    return None


def _submerge_or_discard(seen: WhiteWhaleView, moves: list[str], deck: Mapping[str, int]) -> str:
    if "submerge" in moves:
        return "submerge"
    hand = seen.whale.hand or ()
    # A card that waits for a target takes the place of a Smash or a Submerge.
    most_kept = {
        # Under water it cannot be roped.
        "dive": 0 if seen.whale.stays_under else 1,
        "submerge": 1,
        "charge": 0 if deck.get("smash") else 2,
    }
    for card, most in most_kept.items():
        if hand.count(card) > most:
            return f"discard {card}"
    return "end"
