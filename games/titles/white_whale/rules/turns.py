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
from games.titles.white_whale.rules.legality import objection
from games.titles.white_whale.rules.move_steps import (
    PendingMove,
    begin_turn_after,
    draw_up_to,
    end_if_decided,
    hit_points_after,
    pick_cards,
)
from games.titles.white_whale.rules.position import WHALE, WHALE_HAND, WHALE_PLAYS, Boat, Position


def setup(table: Position, chance: Chance) -> list[Event]:
    """Deal every hand, the Whale's first."""
    play = PendingMove(table, chance)
    draw_up_to(play, WHALE, WHALE_HAND)
    for boat in table.boats:
        draw_up_to(play, boat.seat, boat.crew)
    return play.events


def decide(table: Position, seat: int, move: str, chance: Chance) -> list[Event]:
    """Work out what a move causes. Raises `IllegalMove`."""
    verb, _, target = move.partition(" ")
    if why := objection(table, seat, verb, target):
        raise IllegalMove(why)
    play = PendingMove(table, chance)
    if verb in NAMES:
        play.add(events.CardPlayed(verb, seat=seat))
    if verb == "discard":
        play.add(events.CardDiscarded(target, seat=seat))
    elif seat == WHALE:
        _whale_move(play, verb, target)
    else:
        _boat_move(play, table.boat(seat), verb, target)
    return play.events


def outcome(table: Position) -> Outcome | None:
    """Winners take place 1 and the others place 2; in a draw every place is 1."""
    if table.winner is None:
        return None
    boats = tuple(boat.seat for boat in table.boats)
    winners = {Winner.WHALE: (WHALE,), Winner.BOATS: boats, Winner.NOBODY: ()}[table.winner]
    places = tuple(2 if winners and seat not in winners else 1 for seat in (WHALE, *boats))
    return Outcome(winners, places)


def redraw(table: Position, event: Event, chance: Chance) -> Event:
    """Draw again for an event that records a draw."""
    if isinstance(event, events.CardsDrawn):
        return replace(event, cards=pick_cards(table.piles(event.seat).draw, event.count, chance))
    return event


def _boat_move(play: PendingMove, boat: Boat, verb: str, target: str) -> None:
    table, seat = play.position, boat.seat
    match verb:
        case "move":
            play.add(events.BoatMoved(target, distance(boat.at, target), seat=seat))
        case "sprint":
            play.add(events.BoatSprinted(target, seat=seat))
            if table.attack and not attacks.in_reach(table.attack, table.whale.at, target):
                attacks.answer(play, table.attack, events.BoatDodged(seat=seat))
        case "brace" if table.attack:
            attacks.answer(play, table.attack, events.BoatBraced(seat=seat))
        case "harpoon":
            _throw(play, boat, "harpoon")
        case "rope":
            play.add(events.RopeAttached(boat.ropes + 1, seat=seat))
            _throw(play, boat, "rope")
        case "keen-eye":
            play.add(events.WhaleSpotted(table.whale.at, seat=seat))
        case "first-aid":
            play.add(events.CrewRevived(table.boat(int(target)).crew + 1, seat=int(target)))
        case "end":
            draw_up_to(play, seat, boat.crew)
            begin_turn_after(play, seat, table.round)


def _throw(play: PendingMove, boat: Boat, card: Literal["harpoon", "rope"]) -> None:
    damage = throw_damage(card, boat.at, play.position.whale.at)
    play.add(events.WhaleHit(card, damage, hit_points_after(play.position, damage)))
    end_if_decided(play)


def _whale_move(play: PendingMove, verb: str, target: str) -> None:
    table = play.position
    match verb:
        case "start":
            play.add(events.WhalePlaced(target, seat=WHALE))
            begin_turn_after(play, WHALE, table.round)
        case "move":
            # Ruling (Under water): all of its steps count, so that staying put looks the same.
            drift = table.whale.drift + table.steps_left if table.whale.submerged else 0
            play.add(events.WhaleSwam(target, drift, WHALE_PLAYS, seat=WHALE))
            attacks.tow(play)
        case "charge":
            attacks.declare(play, "charge", table.boat(int(target)).at, (int(target),))
        case "smash":
            attacks.declare(play, "smash", None, attacks.smashed(table))
        case "dive":
            attacks.dive(play, int(target))
        case "submerge":
            play.add(events.WhaleSubmerged(seat=WHALE))
        case "end":
            _end_round(play)


def _end_round(play: PendingMove) -> None:
    table = play.position
    if table.whale.stays_under:
        play.add(events.WhaleStayedUnder(seat=WHALE))
    elif table.whale.submerged:
        play.add(events.WhaleSurfaced(table.whale.at, seat=WHALE))
    draw_up_to(play, WHALE, WHALE_HAND)
    if table.round >= table.round_limit:
        play.add(events.HuntEnded(Winner.NOBODY, out_of_rounds=True))
    else:
        begin_turn_after(play, WHALE, table.round + 1)
