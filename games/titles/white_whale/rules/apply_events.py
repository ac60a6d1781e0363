"""How each event changes the position: no rules and no chance."""

from msgspec.structs import replace

from games.engine.contract.events import Event
from games.titles.white_whale.rules import events
from games.titles.white_whale.rules.position import (
    WHALE,
    Attack,
    Cards,
    Piles,
    Position,
    halt,
)


def evolve(position: Position, event: Event) -> Position:
    """Return the position after an event."""
    for apply in (_to_cards, _to_turn, _to_boat, _to_whale):
        if changed := apply(position, event):
            return changed
    raise TypeError(f"White Whale has no event {type(event).__name__}.")


def without(cards: Cards, taken: Cards) -> Cards:
    """What is left of some cards once others are taken."""
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)


def _to_cards(position: Position, event: Event) -> Position | None:
    match event:
        case events.CardsDrawn(seat=seat, cards=tuple(cards)):
            piles = position.piles(seat)
            position = _with_piles(position, seat, Piles(without(piles.draw, cards), piles.discard))
            return _with_hand(position, seat, tuple(sorted(position.hands[seat] + cards)))
        case events.DeckReshuffled(deck=deck):
            seat = WHALE if deck == "whale" else 1
            return _with_piles(position, seat, Piles(position.piles(seat).discard))
        case events.CardPlayed() | events.CardDiscarded():
            position = _discard(position, event.seat, (event.card,))
            return replace(position, plays_left=position.plays_left - (event.seat == WHALE))
    return None


def _to_turn(position: Position, event: Event) -> Position | None:
    match event:
        case events.TurnBegan(seat=seat, round=number, steps=steps):
            phase = "swim" if seat == WHALE else "act"
            return replace(halt(position), turn=seat, round=number, phase=phase, steps_left=steps)
        case events.AttackDeclared(card=card, space=space, boats=boats):
            return replace(position, phase="dodge", attack=Attack(card, space, boats))
        case events.BoatDodged() | events.BoatBraced() if position.attack:
            waiting = tuple(seat for seat in position.attack.waiting_on if seat != event.seat)
            return replace(position, attack=replace(position.attack, waiting_on=waiting))
        case events.AttackResolved():
            return replace(position, phase="act", attack=None)
        case events.HuntEnded(winner=winner):
            return replace(halt(position), winner=winner)
    return None


def _to_boat(position: Position, event: Event) -> Position | None:
    match event:
        case events.BoatMoved(seat=seat, to=to, steps=steps):
            return replace(
                _with_boat(position, seat, at=to), steps_left=position.steps_left - steps
            )
        case events.BoatSprinted() | events.BoatTowed() | events.BoatPushed():
            return _with_boat(position, event.seat, at=event.to)
        case events.BoatHit() | events.CrewRevived():
            return _with_boat(position, event.seat, crew=event.crew)
        case events.RopeAttached() | events.RopeCut():
            return _with_boat(position, event.seat, ropes=event.ropes)
        case events.BoatEmptied(seat=seat, discarded=cards):
            return _with_boat(_discard(position, seat, cards), seat, ropes=0)
    return None


def _to_whale(position: Position, event: Event) -> Position | None:
    match event:
        case events.WhalePlaced(at=at) | events.WhaleLunged(to=at):
            return _with_whale(position, at=at, last_seen=at)
        case events.WhaleSwam(to=to, drift=drift, plays=plays):
            last_seen = position.whale.last_seen if drift else to
            position = _with_whale(position, at=to, last_seen=last_seen, drift=drift)
            return replace(position, phase="act", steps_left=0, plays_left=plays)
        case events.WhaleSubmerged():
            return _with_whale(position, submerged=True, stays_under=True)
        case events.WhaleStayedUnder():
            return _with_whale(position, stays_under=False)
        case events.WhaleSurfaced(at=at):
            return _with_whale(position, last_seen=at, drift=0, submerged=False, stays_under=False)
        case events.WhaleSpotted(at=at):
            return replace(_with_whale(position, last_seen=at, drift=0), keen_eye=True)
        case events.WhaleHit(hit_points=hit_points):
            return _with_whale(position, hit_points=hit_points)
    return None


def _discard(position: Position, seat: int, cards: Cards) -> Position:
    piles = position.piles(seat)
    position = _with_piles(position, seat, Piles(piles.draw, tuple(sorted(piles.discard + cards))))
    return _with_hand(position, seat, without(position.hands[seat], cards))


def _with_piles(position: Position, seat: int, piles: Piles) -> Position:
    return replace(position, **{"whale_cards" if seat == WHALE else "whaler_cards": piles})


def _with_hand(position: Position, seat: int, hand: Cards) -> Position:
    return replace(position, hands=(*position.hands[:seat], hand, *position.hands[seat + 1 :]))


def _with_boat(position: Position, seat: int, **changes: object) -> Position:
    boat = replace(position.boat(seat), **changes)
    return replace(position, boats=(*position.boats[: seat - 1], boat, *position.boats[seat:]))


def _with_whale(position: Position, **changes: object) -> Position:
    return replace(position, whale=replace(position.whale, **changes))
