"""A position as the match page and the replay show it: board, seats and hand."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict

from django.utils.safestring import SafeString, mark_safe

from exports import scene_svg
from games.engine.contract.statuses import SeatStatus
from games.engine.scenes.scene import Badge, Deck, Face, Scene
from games.matches.reading.history import display_names
from games.matches.store.stored_match import StoredMatch
from games.web.contexts.clocks import SeatTime, seat_time


class Gauge(NamedTuple):
    """A figure that is drawn as a row of pips, such as a boat's crew."""

    name: str
    value: int
    most: int

    @property
    def pips(self) -> list[bool]:
        return [n < self.value for n in range(self.most)]


@dataclass(frozen=True, kw_only=True)
class SeatRow:
    """A seat in the list of players. `cards` is its hand, if that is visible and not our own."""

    name: str
    username: str | None
    badge: Badge
    gauge: Gauge | None
    status: SeatStatus
    is_you: bool
    is_awaited: bool
    cards: list[Face]
    time: SeatTime | None


class Discard(NamedTuple):
    name: str
    copies: int


@dataclass(frozen=True)
class Pile:
    """A deck: how many cards are left to draw, and which have been discarded."""

    name: str
    left: int
    discards: list[Discard]


class PositionContext(TypedDict):
    """The context of the templates that the match page and the replay share."""

    scene: Scene
    board: SafeString
    layer: SafeString
    dials: list[scene_svg.Dial]
    seats: list[SeatRow]
    hand: list[Face]
    piles: list[Pile]
    remarks: list[str]
    is_long: bool


def scene_of(stored: StoredMatch, view: Any) -> Scene:
    """Return a view's scene, or the starting position's if the match has not begun."""
    title, state = stored.title, stored.state
    view = view or title.secrets.view(
        title.rules.initial_position(len(state.seats), state.options), None
    )
    return title.art.scene(view, state.options)


def position_context(
    stored: StoredMatch,
    scene: Scene,
    *,
    awaited: tuple[int, ...] = (),
    seat: int | None = None,
    with_clocks: bool = False,
) -> PositionContext:
    """Describe a scene for the viewer in `seat`, or for a spectator."""
    names, state = display_names(stored), stored.state
    hands = {
        hand.seat: [face for card in hand.cards for face in deck.faces if face.card == card]
        for deck in scene.decks
        for hand in deck.hands
        if hand.cards
    }
    seats = [
        SeatRow(
            name=names[number],
            username=stored.players.get(holder.player or 0),
            badge=badge,
            gauge=Gauge(*badge.gauge) if badge.gauge else None,
            status=holder.status,
            is_you=number == seat,
            is_awaited=number in awaited,
            cards=hands.get(number, []) if number != seat else [],
            time=seat_time(stored, number) if with_clocks else None,
        )
        for number, (holder, badge) in enumerate(zip(state.seats, scene.badges, strict=False))
    ]
    _, _, width, height = scene.focus
    return PositionContext(
        scene=scene,
        board=mark_safe(scene.board.body),
        layer=moving_layer(scene),
        dials=list(scene_svg.dials(scene)),
        seats=seats,
        hand=hands.get(seat, []) if seat is not None else [],
        piles=[_pile(deck) for deck in scene.decks],
        remarks=[*scene.notes, *(disc.note for disc in scene.discs if disc.note)],
        is_long=width > 1.5 * height,
    )


def moving_layer(scene: Scene) -> SafeString:
    """Draw all that changes on the board. Artwork holds no users' text, so it is safe."""
    return mark_safe(scene_svg.markings(scene) + scene_svg.pieces(scene))


def _pile(deck: Deck) -> Pile:
    hidden = sum(hand.size for hand in deck.hands if hand.cards is None)
    copies = Counter(deck.discard)
    discards = [Discard(face.name, copies[face.card]) for face in deck.faces if copies[face.card]]
    return Pile(deck.name, len(deck.unseen) - hidden, discards)
