"""A move being worked out, and the steps that every kind of move shares."""

from games.engine.contract.chance import Chance
from games.engine.contract.events import Event
from games.titles.white_whale.rules import events
from games.titles.white_whale.rules.apply_events import evolve
from games.titles.white_whale.rules.events import Winner
from games.titles.white_whale.rules.position import WHALE, WHALE_STEPS, Cards, Position


class PendingMove:
    """The events of one move so far, and the table that they leave."""

    def __init__(self, table: Position, chance: Chance) -> None:
        self.position = table
        self.chance = chance
        self.events: list[Event] = []

    def add(self, event: Event) -> None:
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


def draw_up_to(play: PendingMove, seat: int, size: int) -> None:
    """Fill a hand. Ruling (Set-up): drawing from an empty deck first turns its discards over."""
    while (wanted := size - len(play.position.hands[seat])) > 0:
        if not play.position.piles(seat).draw:
            play.add(events.DeckReshuffled("whale" if seat == WHALE else "whaler"))
        deck = play.position.piles(seat).draw
        cards = pick_cards(deck, min(wanted, len(deck)), play.chance)
        play.add(events.CardsDrawn(len(cards), cards, seat=seat))


def begin_turn_after(play: PendingMove, seat: int, round_number: int) -> None:
    """Give the turn to the next crewed boat, or else to the Whale."""
    table = play.position
    if boat := next((boat for boat in table.crewed if boat.seat > seat), None):
        play.add(events.TurnBegan(round_number, boat.crew, seat=boat.seat))
    else:
        steps = max(0, WHALE_STEPS - table.ropes - table.whale.submerged)
        play.add(events.TurnBegan(round_number, steps, seat=WHALE))


def hit_points_after(table: Position, damage: int) -> int:
    """Hit points never go below 0."""
    return max(0, table.whale.hit_points - damage)


def end_if_decided(play: PendingMove) -> None:
    """End the hunt if a side has fallen. Ruling (The end): both at once is a draw."""
    whale_lives, boats_live = play.position.whale.hit_points > 0, bool(play.position.crewed)
    if not (whale_lives and boats_live):
        winner = Winner.WHALE if whale_lives else Winner.BOATS if boats_live else Winner.NOBODY
        play.add(events.HuntEnded(winner, out_of_rounds=False))
