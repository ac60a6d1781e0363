"""How each event changes the table: no rules and no chance."""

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


def evolve(table: Position, event: Event) -> Position:
    """Apply a fact."""
    for apply in (_to_cards, _to_turn, _to_boat, _to_whale):
        if changed := apply(table, event):
            return changed
    raise TypeError(f"White Whale has no event {type(event).__name__}.")


def without(cards: Cards, taken: Cards) -> Cards:
    """What is left of some cards once others are taken."""
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)


def _to_cards(table: Position, event: Event) -> Position | None:
    match event:
        case events.CardsDrawn(seat=seat, cards=tuple(cards)):
            piles = table.piles(seat)
            table = _with_piles(table, seat, Piles(without(piles.draw, cards), piles.discard))
            return _with_hand(table, seat, tuple(sorted(table.hands[seat] + cards)))
        case events.DeckReshuffled(deck=deck):
            seat = WHALE if deck == "whale" else 1
            return _with_piles(table, seat, Piles(table.piles(seat).discard))
        case events.CardPlayed() | events.CardDiscarded():
            table = _discard(table, event.seat, (event.card,))
            return replace(table, plays_left=table.plays_left - (event.seat == WHALE))
    return None


def _to_turn(table: Position, event: Event) -> Position | None:
    match event:
        case events.TurnBegan(seat=seat, round=number, steps=steps):
            phase = "swim" if seat == WHALE else "act"
            return replace(halt(table), turn=seat, round=number, phase=phase, steps_left=steps)
        case events.AttackDeclared(card=card, space=space, boats=boats):
            return replace(table, phase="dodge", attack=Attack(card, space, boats))
        case events.BoatDodged() | events.BoatBraced() if table.attack:
            waiting = tuple(seat for seat in table.attack.waiting_on if seat != event.seat)
            return replace(table, attack=replace(table.attack, waiting_on=waiting))
        case events.AttackResolved():
            return replace(table, phase="act", attack=None)
        case events.HuntEnded(winner=winner):
            return replace(halt(table), winner=winner)
    return None


def _to_boat(table: Position, event: Event) -> Position | None:
    match event:
        case events.BoatMoved(seat=seat, to=to, steps=steps):
            return replace(_with_boat(table, seat, at=to), steps_left=table.steps_left - steps)
        case events.BoatSprinted() | events.BoatTowed() | events.BoatPushed():
            return _with_boat(table, event.seat, at=event.to)
        case events.BoatHit() | events.CrewRevived():
            return _with_boat(table, event.seat, crew=event.crew)
        case events.RopeAttached() | events.RopeCut():
            return _with_boat(table, event.seat, ropes=event.ropes)
        case events.BoatEmptied(seat=seat, discarded=cards):
            return _with_boat(_discard(table, seat, cards), seat, ropes=0)
    return None


def _to_whale(table: Position, event: Event) -> Position | None:
    match event:
        case events.WhalePlaced(at=at) | events.WhaleLunged(to=at):
            return _with_whale(table, at=at, last_seen=at)
        case events.WhaleSwam(to=to, drift=drift, plays=plays):
            last_seen = table.whale.last_seen if drift else to
            table = _with_whale(table, at=to, last_seen=last_seen, drift=drift)
            return replace(table, phase="act", steps_left=0, plays_left=plays)
        case events.WhaleSubmerged():
            return _with_whale(table, submerged=True, stays_under=True)
        case events.WhaleStayedUnder():
            return _with_whale(table, stays_under=False)
        case events.WhaleSurfaced(at=at):
            return _with_whale(table, last_seen=at, drift=0, submerged=False, stays_under=False)
        case events.WhaleSpotted(at=at):
            return replace(_with_whale(table, last_seen=at, drift=0), keen_eye=True)
        case events.WhaleHit(hit_points=hit_points):
            return _with_whale(table, hit_points=hit_points)
    return None


def _discard(table: Position, seat: int, cards: Cards) -> Position:
    piles = table.piles(seat)
    table = _with_piles(table, seat, Piles(piles.draw, tuple(sorted(piles.discard + cards))))
    return _with_hand(table, seat, without(table.hands[seat], cards))


def _with_piles(table: Position, seat: int, piles: Piles) -> Position:
    return replace(table, **{"whale_cards" if seat == WHALE else "whaler_cards": piles})


def _with_hand(table: Position, seat: int, hand: Cards) -> Position:
    return replace(table, hands=(*table.hands[:seat], hand, *table.hands[seat + 1 :]))


def _with_boat(table: Position, seat: int, **changes: object) -> Position:
    boat = replace(table.boat(seat), **changes)
    return replace(table, boats=(*table.boats[: seat - 1], boat, *table.boats[seat:]))


def _with_whale(table: Position, **changes: object) -> Position:
    return replace(table, whale=replace(table.whale, **changes))
