"""Charge, smash and dive; dodging; towing; and the rope's toll."""

from games.titles.white_whale.rules import events
from games.titles.white_whale.rules.cards import PUSH, ROPE_LENGTH, SMASH_REACH
from games.titles.white_whale.rules.hexes import distance, offset, pushed, towed
from games.titles.white_whale.rules.move_steps import PendingMove, end_if_decided, hit_points_after
from games.titles.white_whale.rules.position import WHALE, Attack, Position


def in_reach(attack: Attack, whale: str, space: str) -> bool:
    """Say whether an attack would strike a boat on this space."""
    return space == attack.space if attack.space else distance(whale, space) <= SMASH_REACH


def threatened_by_smash(position: Position) -> tuple[int, ...]:
    """The boats that a smash threatens."""
    whale = position.whale.at
    return tuple(boat.seat for boat in position.crewed if distance(whale, boat.at) <= SMASH_REACH)


def declare(
    pending: PendingMove, card: events.AttackCard, space: str | None, boats: tuple[int, ...]
) -> None:
    """Come to the surface, and wait for the threatened boats to answer."""
    if pending.position.whale.submerged:
        pending.add(events.WhaleSurfaced(pending.position.whale.at, seat=WHALE))
    pending.add(events.AttackDeclared(card, space, boats, seat=WHALE))


def answer(
    pending: PendingMove, attack: Attack, reply: events.BoatBraced | events.BoatDodged
) -> None:
    """Take a boat's answer, and resolve the attack if it was the last."""
    pending.add(reply)
    if attack.waiting_on != (reply.seat,):
        return
    was_roped = pending.position.ropes > 0
    pending.add(events.AttackResolved(attack.card, seat=WHALE))
    if attack.space:
        _charge(pending, attack.space, reply.seat)
    else:
        for seat in threatened_by_smash(pending.position):
            _lose_crew(pending, seat)
    _pay_toll_and_check_end(pending, was_roped)


def dive(pending: PendingMove, seat: int) -> None:
    """Take a rope and one crew from a boat. Ruling (Dive): the boat cannot dodge."""
    pending.add(events.RopeCut(pending.position.boat(seat).ropes - 1, seat=seat))
    _lose_crew(pending, seat)
    _pay_toll_and_check_end(pending, was_roped=True)


def tow(pending: PendingMove) -> None:
    """Pull each roped boat back within its rope's length of the Whale."""
    position = pending.position
    for boat in position.boats:
        if boat.ropes and distance(boat.at, position.whale.at) > ROPE_LENGTH:
            to = towed(position.radius, boat.at, position.whale.at, ROPE_LENGTH)
            pending.add(events.BoatTowed(to, seat=boat.seat))


def _charge(pending: PendingMove, space: str, seat: int) -> None:
    direction = offset(pending.position.whale.at, space)
    pending.add(events.WhaleLunged(space, seat=WHALE))
    tow(pending)
    if pending.position.boat(seat).at == space:
        if (to := pushed(pending.position.radius, space, direction, PUSH)) != space:
            pending.add(events.BoatPushed(to, seat=seat))
        _lose_crew(pending, seat)


def _lose_crew(pending: PendingMove, seat: int) -> None:
    crew = pending.position.boat(seat).crew - 1
    pending.add(events.BoatHit(crew, seat=seat))
    if crew == 0:
        pending.add(events.BoatEmptied(pending.position.hands[seat], seat=seat))


def _pay_toll_and_check_end(pending: PendingMove, was_roped: bool) -> None:
    # Ruling (The rope's toll): 1 for any number of ropes, even if the attack was dodged.
    if was_roped:
        pending.add(events.WhaleHit("toll", 1, hit_points_after(pending.position, 1)))
    end_if_decided(pending)
