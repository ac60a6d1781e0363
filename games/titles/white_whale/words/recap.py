"""A turn of a hunt in one line."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from games.engine.contract.events import Event, MovePlayed
from games.engine.words.english import counted, listed
from games.titles.white_whale.rules import events
from games.titles.white_whale.rules.position import WHALE
from games.titles.white_whale.rules.view import WhiteWhaleView
from games.titles.white_whale.words.card_phrases import cards_in_words

# A seat, and what it did.
Clause = tuple[int, str]


def describe_turn(
    seen: Sequence[Event], before: WhiteWhaleView, names: Sequence[str], you: int | None
) -> str:
    """Say what each piece did and what it cost. Draws, and swims that go nowhere, are left out."""
    teller = _Teller(before, you)
    clauses = list(teller.clauses(seen))
    is_ended = any(isinstance(event, MovePlayed) and event.move == "end" for event in seen)
    if is_ended and all(seat != teller.holder for seat, _ in clauses):
        clauses.append((teller.holder, "ended the turn"))
    sentences, named = [], set()
    for seat, run in groupby(clauses, lambda clause: clause[0]):
        subject = teller.piece(seat).replace("the", "The").replace("boat", "Boat")
        name = "" if seat in named else f" ({names[seat]})"
        named.add(seat)
        subject = "You" if seat == you else subject + name
        sentences.append(f"{subject} {listed(deed for _, deed in run)}.")
    if any(isinstance(event, events.HuntEnded) and event.out_of_rounds for event in seen):
        sentences.append("That was the last round.")
    return " ".join(sentences)


class _Teller:
    """Turns events into clauses, and keeps track of whose turn it is and where the Whale is."""

    def __init__(self, before: WhiteWhaleView, you: int | None) -> None:
        self.holder = before.turn or WHALE
        self._you, self._whale_at = you, before.whale.at

    def piece(self, seat: int) -> str:
        return "you" if seat == self._you else "the Whale" if seat == WHALE else f"boat {seat}"

    def clauses(self, seen: Sequence[Event]) -> Iterator[Clause]:
        silent = MovePlayed | events.CardPlayed | events.RopeAttached
        told = (event for event in seen if not isinstance(event, silent))
        # Throws, discards and steps in a row are told together.
        for _, run in groupby(told, lambda event: (type(event), getattr(event, "seat", None))):
            alike = list(run)
            if clause := self._of_cards(alike) or self._of_boat(alike) or self._of_whale(alike[-1]):
                yield clause

    def _of_cards(self, alike: list[Event]) -> Clause | None:
        match alike[-1]:
            case events.TurnBegan(seat=seat):
                self.holder = seat
            case events.CardDiscarded(seat=seat):
                cards = [one.card for one in alike if isinstance(one, events.CardDiscarded)]
                return seat, f"discarded {cards_in_words(cards)}"
            case events.WhaleHit(cause="toll", hit_points=left):
                return WHALE, f"lost 1 hit point to the rope ({left} left)"
            case events.WhaleHit(hit_points=left):
                hits = [one for one in alike if isinstance(one, events.WhaleHit)]
                thrown = cards_in_words([hit.cause for hit in hits])
                damage = sum(hit.damage for hit in hits)
                cost = f"{damage} damage, {counted(left, 'hit point')} left"
                return self.holder, f"hit {self.piece(WHALE)} with {thrown} ({cost})"
        return None

    def _of_boat(self, alike: list[Event]) -> Clause | None:
        match alike[-1]:
            case events.BoatMoved(seat=seat, to=to):
                return seat, f"rowed to {to}"
            case events.BoatSprinted(seat=seat, to=to):
                return seat, f"sprinted to {to}" + (f" ({len(alike)} Sprints)" if alike[1:] else "")
            case events.BoatTowed(seat=seat, to=to):
                return WHALE, f"towed {self.piece(seat)} to {to}"
            case events.BoatPushed(seat=seat, to=to):
                return WHALE, f"pushed {self.piece(seat)} to {to}"
            case events.BoatDodged(seat=seat):
                return seat, "got away"
            case events.BoatHit(seat=seat, crew=crew):
                return seat, f"lost 1 crew ({crew or 'none'} left)"
            case events.CrewRevived(seat=seat, crew=crew):
                return self.holder, f"gave First Aid to {self.piece(seat)} (crew now {crew})"
            case events.RopeCut(seat=seat):
                return WHALE, f"dived to break a rope from {self.piece(seat)}"
            case events.WhaleSpotted(seat=seat, at=at):
                self._whale_at = at
                return seat, f"spotted {self.piece(WHALE)} under {at}"
        return None

    def _of_whale(self, event: Event) -> Clause | None:
        match event:
            case events.WhalePlaced(at=at):
                return WHALE, f"started on {at}"
            case events.WhaleSwam(to=None):
                return WHALE, "swam unseen"
            case events.WhaleSwam(to=to, drift=drift) if to != self._whale_at:
                return WHALE, f"swam {'unseen ' * bool(drift)}to {to}"
            case events.WhaleLunged(to=to):
                return WHALE, f"lunged into {to}"
            case events.WhaleSubmerged():
                return WHALE, "submerged"
            case events.WhaleSurfaced(at=at):
                return WHALE, f"surfaced on {at}"
            case events.AttackDeclared(card=card, boats=boats):
                verb = "charged" if card == "charge" else "smashed at"
                return WHALE, f"{verb} {listed(map(self.piece, boats))}"
        return None
