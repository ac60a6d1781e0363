"""A move being worked out, and the steps that every kind of move shares."""

from games.engine.chance import Chance
from games.engine.events import Event
from games.titles.white_whale import events
from games.titles.white_whale.evolution import evolve
from games.titles.white_whale.table import WHALE, WHALE_STEPS, Cards, Table


class Play:
    """The events of one move so far, and the table that they leave."""

    def __init__(self, table: Table, chance: Chance) -> None:
        self.table = table
        self.chance = chance
        self.events: list[Event] = []

    def add(self, event: Event) -> None:
        self.table = evolve(self.table, event)
        self.events.append(event)


def pick_cards(deck: Cards, count: int, chance: Chance) -> Cards:
    """Take cards from a deck at random."""
    left = list(deck)
    picked = []
    for _ in range(count):
        picked.append(chance.pick(left))
        left.remove(picked[-1])
    return tuple(picked)


def draw_up_to(play: Play, seat: int, size: int) -> None:
    """Fill a hand. Ruling (Set-up): drawing from an empty deck first turns its discards over."""
    while (wanted := size - len(play.table.hands[seat])) > 0:
        if not play.table.piles(seat).draw:
            play.add(events.DeckReshuffled("whale" if seat == WHALE else "whaler"))
        deck = play.table.piles(seat).draw
        cards = pick_cards(deck, min(wanted, len(deck)), play.chance)
        play.add(events.CardsDrawn(len(cards), cards, seat=seat))


def begin_turn_after(play: Play, seat: int, round_number: int) -> None:
    """Give the turn to the next crewed boat, or else to the Whale."""
    table = play.table
    if boat := next((boat for boat in table.crewed if boat.seat > seat), None):
        play.add(events.TurnBegan(round_number, boat.crew, seat=boat.seat))
    else:
        steps = max(0, WHALE_STEPS - table.ropes - table.whale.submerged)
        play.add(events.TurnBegan(round_number, steps, seat=WHALE))


def hit_points_after(table: Table, damage: int) -> int:
    """Hit points never go below 0."""
    return max(0, table.whale.hit_points - damage)


def end_if_decided(play: Play) -> None:
    """End the hunt if a side has fallen. Ruling (The end): both at once is a draw."""
    whale_lives, boats_live = play.table.whale.hit_points > 0, bool(play.table.crewed)
    if not (whale_lives and boats_live):
        winner: events.Winner = "whale" if whale_lives else "boats" if boats_live else "nobody"
        play.add(events.HuntEnded(winner, out_of_rounds=False))
