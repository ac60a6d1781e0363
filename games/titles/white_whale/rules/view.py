"""What one viewer may know of a position. A field is secret until it is listed here."""

from msgspec import Struct
from msgspec.structs import replace

from games.engine.contract.events import Event
from games.engine.contract.title import SEES_ALL, Viewer
from games.titles.white_whale.rules.events import CardsDrawn, WhaleSwam
from games.titles.white_whale.rules.position import WHALE, Attack, Cards, Phase, Position


class WhaleView(Struct, frozen=True):
    """`at` is null before the start and, for all but the Whale, while `drift` is above 0."""

    at: str | None
    last_seen: str | None
    drift: int
    submerged: bool
    stays_under: bool
    hit_points: int
    hand_size: int
    hand: Cards | None


class BoatView(Struct, frozen=True):
    """`hand` is null for all but its owner."""

    seat: int
    at: str
    crew: int
    ropes: int
    hand_size: int
    hand: Cards | None


class DeckView(Struct, frozen=True):
    """How many cards are left to draw, and the face-up discards."""

    draw: int
    discard: Cards


class DecksView(Struct, frozen=True):
    """The Whale's deck, and the one that the boats share."""

    whale: DeckView
    whaler: DeckView


class WhiteWhaleView(Struct, frozen=True):
    """The position as one viewer sees it. Seat 0 is the Whale."""

    round: int
    turn: int | None
    phase: Phase
    steps_left: int
    plays_left: int
    keen_eye: bool
    attack: Attack | None
    whale: WhaleView
    boats: tuple[BoatView, ...]
    decks: DecksView


def view(position: Position, viewer: Viewer) -> WhiteWhaleView:
    """Return what a seat, a spectator or `SEES_ALL` may know of the position."""

    def hand(seat: int) -> tuple[int, Cards | None]:
        cards = position.hands[seat]
        return len(cards), cards if _knows(viewer, seat) else None

    whale = position.whale
    in_sight = whale.drift == 0 or _knows(viewer, WHALE)
    return WhiteWhaleView(
        round=position.round,
        turn=position.turn,
        phase=position.phase,
        steps_left=position.steps_left,
        plays_left=position.plays_left,
        keen_eye=position.keen_eye,
        attack=position.attack,
        whale=WhaleView(
            whale.at if whale.at and in_sight else None,
            whale.last_seen or None,
            whale.drift,
            whale.submerged,
            whale.stays_under,
            whale.hit_points,
            *hand(WHALE),
        ),
        boats=tuple(BoatView(b.seat, b.at, b.crew, b.ropes, *hand(b.seat)) for b in position.boats),
        decks=DecksView(
            *(
                DeckView(len(p.draw), p.discard)
                for p in (position.whale_cards, position.whaler_cards)
            )
        ),
    )


def redact(event: Event, viewer: Viewer) -> Event:
    """Take out of an event what the viewer may not know."""
    if isinstance(event, CardsDrawn) and not _knows(viewer, event.seat):
        return replace(event, cards=None)
    if isinstance(event, WhaleSwam) and event.drift and not _knows(viewer, WHALE):
        return replace(event, to=None)
    return event


def conceal(position: Position, seat: int, move: str) -> str | None:
    """What others are shown in place of a swim under water."""
    is_hidden = seat == WHALE and position.phase == "swim" and position.whale.submerged
    return "move ?" if is_hidden else None


def _knows(viewer: Viewer, seat: int) -> bool:
    return viewer in (seat, SEES_ALL)
