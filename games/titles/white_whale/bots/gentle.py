"""The gentle bot: it goes straight for the other side, and makes a beginner's mistakes.

A boat throws from the first space that will do, never sprints to get a throw, and does not row
away afterwards. The Whale chases the nearest boat, whatever it holds, smashes before it cuts a
rope, and keeps cards that have no target. Both overlook cards.
"""

from random import Random
from typing import Any

import msgspec

from games.titles.white_whale.bots.casual import casual
from games.titles.white_whale.bots.casual_boats import discard_or_end
from games.titles.white_whale.bots.move_targets import targets
from games.titles.white_whale.rules.cards import CLOSE_RANGE, throw_damage
from games.titles.white_whale.rules.hexes import distance
from games.titles.white_whale.rules.position import WHALE, WHALE_PLAYS
from games.titles.white_whale.rules.view import BoatView, WhiteWhaleView

_FORGETS_TO_DODGE = 0.4
_WHALE_ENDS_EARLY = 0.3
# How far from the boats the Whale likes to start.
_START_DISTANCE = 4
_WHALE_KEEPS = {"dive": 1, "submerge": 1, "charge": 2}
_WEAPONS = ("harpoon", "rope")


def gentle(view: dict[str, Any], seat: int, legal: list[str], random: Random) -> str:
    """Play the obvious move."""
    seen = msgspec.convert(view, WhiteWhaleView)
    moves = random.sample(legal, len(legal))
    if seat == WHALE:
        return _whale_move(seen, moves, random)
    if seen.attack:
        return "brace" if random.random() < _FORGETS_TO_DODGE else casual(view, seat, legal, random)
    return _boat_move(seen, seen.boats[seat - 1], moves)


def _boat_move(seen: WhiteWhaleView, boat: BoatView, moves: list[str]) -> str:
    hand = boat.hand or ()
    for move in moves:
        if move.startswith((*_WEAPONS, "first-aid")) or (move == "keen-eye" and "harpoon" in hand):
            return move
    whale, is_armed = seen.whale.last_seen or boat.at, any(card in hand for card in _WEAPONS)

    def preference(space: str) -> tuple[int, int]:
        can_throw = is_armed and throw_damage("rope", space, whale) > 0
        gap = 0 if can_throw else max(1, distance(space, whale) - CLOSE_RANGE)
        return gap, distance(boat.at, space)

    best = min([boat.at, *targets(moves, "move")], key=preference)
    if best != boat.at:
        return f"move {best}"
    # It holds on to cards that it cannot use, for as long as it has something to throw.
    return "end" if is_armed and "end" in moves else discard_or_end(seen, boat, moves)


def _whale_move(seen: WhiteWhaleView, moves: list[str], random: Random) -> str:
    def nearest_boat(space: str) -> int:
        return min(distance(space, boat.at) for boat in seen.boats if boat.crew)

    if seen.phase == "start":
        starts = targets(moves, "start")
        return f"start {min(starts, key=lambda s: abs(nearest_boat(s) - _START_DISTANCE))}"
    if seen.phase == "swim":
        return f"move {min(targets(moves, 'move'), key=lambda s: abs(nearest_boat(s) - 1))}"
    has_played = seen.plays_left < WHALE_PLAYS
    return "end" if has_played and random.random() < _WHALE_ENDS_EARLY else _whale_card(seen, moves)


def _whale_card(seen: WhiteWhaleView, moves: list[str]) -> str:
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
    for card, most in _WHALE_KEEPS.items():
        if hand.count(card) > most:
            return f"discard {card}"
    return "end"
