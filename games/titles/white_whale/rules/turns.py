"""What each legal move does."""

from typing import Literal

from msgspec.structs import replace

from games.engine.contract.chance import Chance
from games.engine.contract.events import Event
from games.engine.contract.title import Outcome
from games.engine.refusals import IllegalMove
from games.titles.white_whale.rules import attacks, events
from games.titles.white_whale.rules.cards import NAMES, throw_damage
from games.titles.white_whale.rules.events import Winner
from games.titles.white_whale.rules.hexes import distance
from games.titles.white_whale.rules.legality import why_illegal
from games.titles.white_whale.rules.move_steps import (
    PendingMove,
    begin_turn_after,
    draw_up_to,
    end_if_decided,
    hit_points_after,
    pick_cards,
)
from games.titles.white_whale.rules.position import WHALE, WHALE_HAND, WHALE_PLAYS, Boat, Position


def setup(position: Position, chance: Chance) -> list[Event]:
    """Deal every hand, the Whale's first."""
    pending = PendingMove(position, chance)
    draw_up_to(pending, WHALE, WHALE_HAND)
    for boat in position.boats:
        draw_up_to(pending, boat.seat, boat.crew)
    return pending.events


def decide(position: Position, seat: int, move: str, chance: Chance) -> list[Event]:
    """Work out what a move causes. Raises `IllegalMove`."""
    verb, _, target = move.partition(" ")
    if why := why_illegal(position, seat, verb, target):
        raise IllegalMove(why)
    pending = PendingMove(position, chance)
    if verb in NAMES:
        pending.add(events.CardPlayed(verb, seat=seat))
    if verb == "discard":
        pending.add(events.CardDiscarded(target, seat=seat))
    elif seat == WHALE:
        _whale_move(pending, verb, target)
    else:
        _boat_move(pending, position.boat(seat), verb, target)
    return pending.events


def outcome(position: Position) -> Outcome | None:
    """The result, or None before the end. Losers take place 2, and everyone else place 1."""
    if position.winner is None:
        return None
    boats = tuple(boat.seat for boat in position.boats)
    winners = {Winner.WHALE: (WHALE,), Winner.BOATS: boats, Winner.NOBODY: ()}[position.winner]
    places = tuple(2 if winners and seat not in winners else 1 for seat in (WHALE, *boats))
    return Outcome(winners, places)


def ran_out(position: Position) -> bool:
    """Say whether the round limit ended the hunt. In any other draw, the Whale is dead."""
    return position.winner == Winner.NOBODY and position.whale.hit_points > 0


def redraw(position: Position, event: Event, chance: Chance) -> Event:
    """Draw again for an event that records a draw."""
    if isinstance(event, events.CardsDrawn):
        return replace(
            event, cards=pick_cards(position.piles(event.seat).draw, event.count, chance)
        )
    return event


def _boat_move(pending: PendingMove, boat: Boat, verb: str, target: str) -> None:
    position, seat = pending.position, boat.seat
    match verb:
        case "move":
            pending.add(events.BoatMoved(target, distance(boat.at, target), seat=seat))
        case "sprint":
            pending.add(events.BoatSprinted(target, seat=seat))
            if position.attack and not attacks.in_reach(position.attack, position.whale.at, target):
                attacks.answer(pending, position.attack, events.BoatDodged(seat=seat))
        case "brace" if position.attack:
            attacks.answer(pending, position.attack, events.BoatBraced(seat=seat))
        case "harpoon":
            _throw(pending, boat, "harpoon")
        case "rope":
            pending.add(events.RopeAttached(boat.ropes + 1, seat=seat))
            _throw(pending, boat, "rope")
        case "keen-eye":
            pending.add(events.WhaleSpotted(position.whale.at, seat=seat))
        case "first-aid":
            pending.add(events.CrewRevived(position.boat(int(target)).crew + 1, seat=int(target)))
        case "end":
            draw_up_to(pending, seat, boat.crew)
            begin_turn_after(pending, seat, position.round)


def _throw(pending: PendingMove, boat: Boat, card: Literal["harpoon", "rope"]) -> None:
    damage = throw_damage(card, boat.at, pending.position.whale.at)
    pending.add(events.WhaleHit(card, damage, hit_points_after(pending.position, damage)))
    end_if_decided(pending)


def _whale_move(pending: PendingMove, verb: str, target: str) -> None:
    position = pending.position
    match verb:
        case "start":
            pending.add(events.WhalePlaced(target, seat=WHALE))
            begin_turn_after(pending, WHALE, position.round)
        case "move":
            # Ruling (Under water): all of its steps count, so that staying put looks the same.
            drift = position.whale.drift + position.steps_left if position.whale.submerged else 0
            pending.add(events.WhaleSwam(target, drift, WHALE_PLAYS, seat=WHALE))
            attacks.tow(pending)
        case "charge":
            attacks.declare(pending, "charge", position.boat(int(target)).at, (int(target),))
        case "smash":
            attacks.declare(pending, "smash", None, attacks.threatened_by_smash(position))
        case "dive":
            attacks.dive(pending, int(target))
        case "submerge":
            pending.add(events.WhaleSubmerged(seat=WHALE))
        case "end":
            _end_round(pending)


def _end_round(pending: PendingMove) -> None:
    position = pending.position
    if position.whale.stays_under:
        pending.add(events.WhaleStayedUnder(seat=WHALE))
    elif position.whale.submerged:
        pending.add(events.WhaleSurfaced(position.whale.at, seat=WHALE))
    draw_up_to(pending, WHALE, WHALE_HAND)
    if position.round >= position.round_limit:
        pending.add(events.HuntEnded(Winner.NOBODY, out_of_rounds=True))
    else:
        begin_turn_after(pending, WHALE, position.round + 1)
