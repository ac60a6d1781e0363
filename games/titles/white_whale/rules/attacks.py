"""Charge, smash and dive; dodging; towing; and the rope's toll."""

from games.titles.white_whale.rules import events
from games.titles.white_whale.rules.cards import PUSH, ROPE_LENGTH, SMASH_REACH
from games.titles.white_whale.rules.hexes import distance, offset, pushed, towed
from games.titles.white_whale.rules.move_steps import PendingMove, end_if_decided, hit_points_after
from games.titles.white_whale.rules.position import WHALE, Attack, Position


def in_reach(attack: Attack, whale: str, space: str) -> bool:
    """Say whether an attack would strike a boat on this space."""
    return space == attack.space if attack.space else distance(whale, space) <= SMASH_REACH


def smashed(table: Position) -> tuple[int, ...]:
    """The boats that a smash threatens."""
    whale = table.whale.at
    return tuple(boat.seat for boat in table.crewed if distance(whale, boat.at) <= SMASH_REACH)


def declare(
    play: PendingMove, card: events.AttackCard, space: str | None, boats: tuple[int, ...]
) -> None:
    """Come to the surface, and wait for the threatened boats to answer."""
    if play.position.whale.submerged:
        play.add(events.WhaleSurfaced(play.position.whale.at, seat=WHALE))
    play.add(events.AttackDeclared(card, space, boats, seat=WHALE))


def answer(play: PendingMove, attack: Attack, reply: events.BoatBraced | events.BoatDodged) -> None:
    """Take a boat's answer, and resolve the attack if it was the last."""
    play.add(reply)
    if attack.waiting_on != (reply.seat,):
        return
    was_roped = play.position.ropes > 0
    play.add(events.AttackResolved(attack.card, seat=WHALE))
    if attack.space:
        _charge(play, attack.space, reply.seat)
    else:
        for seat in smashed(play.position):
            _lose_crew(play, seat)
    _settle(play, was_roped)


def dive(play: PendingMove, seat: int) -> None:
    """Ruling (Dive): a Sprint cannot slip a rope, so there is no dodge."""
    play.add(events.RopeCut(play.position.boat(seat).ropes - 1, seat=seat))
    _lose_crew(play, seat)
    _settle(play, was_roped=True)


def tow(play: PendingMove) -> None:
    """Pull each roped boat back within its rope's length of the Whale."""
    table = play.position
    for boat in table.boats:
        if boat.ropes and distance(boat.at, table.whale.at) > ROPE_LENGTH:
            to = towed(table.radius, boat.at, table.whale.at, ROPE_LENGTH)
            play.add(events.BoatTowed(to, seat=boat.seat))


def _charge(play: PendingMove, space: str, seat: int) -> None:
    direction = offset(play.position.whale.at, space)
    play.add(events.WhaleLunged(space, seat=WHALE))
    tow(play)
    if play.position.boat(seat).at == space:
        if (to := pushed(play.position.radius, space, direction, PUSH)) != space:
            play.add(events.BoatPushed(to, seat=seat))
        _lose_crew(play, seat)


def _lose_crew(play: PendingMove, seat: int) -> None:
    crew = play.position.boat(seat).crew - 1
    play.add(events.BoatHit(crew, seat=seat))
    if crew == 0:
        play.add(events.BoatEmptied(play.position.hands[seat], seat=seat))


def _settle(play: PendingMove, was_roped: bool) -> None:
    # Ruling (The rope's toll): 1 for any number of ropes, even if the attack was dodged.
    if was_roped:
        play.add(events.WhaleHit("toll", 1, hit_points_after(play.position, 1)))
    end_if_decided(play)
