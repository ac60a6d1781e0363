"""A move being worked out, and the steps that every kind of move shares."""

from games.engine.contract.chance import Chance
from games.engine.contract.events import Event
from games.titles.white_whale.rules import events
from games.titles.white_whale.rules.apply_events import evolve
from games.titles.white_whale.rules.events import Winner
from games.titles.white_whale.rules.position import WHALE, WHALE_STEPS, Cards, Position


class PendingMove:
    """The events of one move so far, and the position after them."""

    def __init__(self, position: Position, chance: Chance) -> None:
        self.position = position
        self.chance = chance
        self.events: list[Event] = []

    def add(self, event: Event) -> None:
        """Apply an event, and add it to the move's events."""
        self.position = evolve(self.position, event)
        self.events.append(event)


def pick_cards(deck: Cards, count: int, chance: Chance) -> Cards:
    """Take cards from a deck at random."""
    left = list(deck)
    picked = []
    for _ in range(count):
        picked.append(chance.pick(left))
        left.remove(picked[-1])
    return tuple(picked)


def draw_up_to(pending: PendingMove, seat: int, size: int) -> None:
    """Fill a hand. Ruling (Set-up): drawing from an empty deck first turns its discards over."""
    while (wanted := size - len(pending.position.hands[seat])) > 0:
        if not pending.position.piles(seat).draw:
            pending.add(events.DeckReshuffled("whale" if seat == WHALE else "whaler"))
        deck = pending.position.piles(seat).draw
        cards = pick_cards(deck, min(wanted, len(deck)), pending.chance)
        pending.add(events.CardsDrawn(len(cards), cards, seat=seat))


def begin_turn_after(pending: PendingMove, seat: int, round_number: int) -> None:
    """Give the turn to the next crewed boat, or else to the Whale."""
    position = pending.position
    if boat := next((boat for boat in position.crewed if boat.seat > seat), None):
        pending.add(events.TurnBegan(round_number, boat.crew, seat=boat.seat))
    else:
        steps = max(0, WHALE_STEPS - position.ropes - position.whale.submerged)
        pending.add(events.TurnBegan(round_number, steps, seat=WHALE))


def hit_points_after(position: Position, damage: int) -> int:
    """The Whale's hit points after some damage, which are never below 0."""
    return max(0, position.whale.hit_points - damage)


def end_if_decided(pending: PendingMove) -> None:
    """End the match if a side has fallen. Ruling (The end): both at once is a draw."""
    whale_lives, boats_live = pending.position.whale.hit_points > 0, bool(pending.position.crewed)
    if not (whale_lives and boats_live):
        winner = Winner.WHALE if whale_lives else Winner.BOATS if boats_live else Winner.NOBODY
        pending.add(events.HuntEnded(winner, out_of_rounds=False))
