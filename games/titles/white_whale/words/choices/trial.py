"""Trying moves on a position that holds only what one seat knows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from games.engine.contract.chance import KeyedChance
from games.engine.contract.whole_turns import TurnChoice
from games.engine.words.english import listed
from games.titles.white_whale.rules.apply_events import evolve
from games.titles.white_whale.rules.legality import why_illegal
from games.titles.white_whale.rules.options import WhiteWhaleOptions
from games.titles.white_whale.rules.position import WHALE, Boat, Cards, Piles, Position, Whale
from games.titles.white_whale.rules.turns import decide
from games.titles.white_whale.rules.view import WhiteWhaleView
from games.titles.white_whale.words.card_phrases import cards_in_words

# Only "end" draws on chance, and it is never tried.
_NO_CHANCE = KeyedChance(b"", "", 0)


@dataclass(frozen=True)
class Trial:
    """Some moves of one seat, the phrases that describe them, and the position that they leave."""

    position: Position
    seat: int
    moves: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()

    @classmethod
    def from_view(cls, view: WhiteWhaleView, options: WhiteWhaleOptions, seat: int) -> "Trial":
        """Other hands and the decks are empty, and a hidden Whale is where it was last seen."""
        whale, last_seen = view.whale, view.whale.last_seen or ""
        position = Position(
            radius=options.radius,
            round_limit=options.round_limit,
            whale=Whale(
                hit_points=whale.hit_points,
                at=whale.at or last_seen,
                last_seen=last_seen,
                drift=whale.drift,
                submerged=whale.submerged,
                stays_under=whale.stays_under,
            ),
            boats=tuple(Boat(boat.seat, boat.at, boat.crew, boat.ropes) for boat in view.boats),
            hands=(whale.hand or (), *(boat.hand or () for boat in view.boats)),
            whale_cards=Piles(()),
            whaler_cards=Piles(()),
            round=view.round,
            turn=view.turn,
            phase=view.phase,
            steps_left=view.steps_left,
            plays_left=view.plays_left,
            keen_eye=view.keen_eye,
            attack=view.attack,
        )
        return cls(position, seat)

    @property
    def at(self) -> str:
        """The space of the seat's own piece."""
        return self.position.whale.at if self.seat == WHALE else self.position.boat(self.seat).at

    @property
    def hand(self) -> Cards:
        return self.position.hands[self.seat]

    @property
    def is_decided(self) -> bool:
        return self.position.winner is not None

    def allows(self, move: str) -> bool:
        verb, _, target = move.partition(" ")
        return why_illegal(self.position, self.seat, verb, target) is None

    def play(self, *moves: str) -> "Trial":
        """Add legal moves. Every boat that they attack is taken to brace."""
        position = self.position
        for move in moves:
            position = _after(position, self.seat, move)
            while self.seat == WHALE and position.attack:
                position = _after(position, position.attack.waiting_on[0], "brace")
        return replace(self, position=position, moves=self.moves + moves)

    def say(self, phrase: str) -> "Trial":
        return replace(self, phrases=(*self.phrases, phrase))

    def discard(self, cards: Iterable[str]) -> "Trial":
        if not (cards := sorted(cards)):
            return self
        moves = (f"discard {card}" for card in cards)
        return self.play(*moves).say(f"discard {cards_in_words(cards)}")

    def choice(self, kind: str) -> TurnChoice:
        """Offer the moves as they stand."""
        *first, last = self.phrases
        text = listed([f"{', '.join(first)},", last]) if first[1:] else listed(self.phrases)
        return TurnChoice(self.moves, text[0].upper() + text[1:], kind, self.at)

    def whole_turn(self, kind: str) -> TurnChoice:
        """Offer the moves with "end" after them, unless they decide the match."""
        if self.is_decided:
            return self.say("win if nobody dodges" if self.can_be_dodged else "win").choice(kind)
        ended = replace(self, moves=(*self.moves, "end"))
        return ended.say("end" if self.phrases else "end your turn").choice(kind)

    @property
    def can_be_dodged(self) -> bool:
        return any(move.startswith(("charge", "smash")) for move in self.moves)


def surplus(hand: Cards, most: Mapping[str, int]) -> list[str]:
    """Return the cards that a hand holds beyond the most that are worth keeping of each kind."""
    return [card for card, kept in most.items() for _ in range(hand.count(card) - kept)]


def _after(position: Position, seat: int, move: str) -> Position:
    for event in decide(position, seat, move, _NO_CHANCE):
        position = evolve(position, event)
    return position
