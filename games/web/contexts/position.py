"""A position as the match page and the replay show it: board, seats and hand."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, TypedDict

from django.utils.safestring import SafeString, mark_safe
from msgspec.structs import replace

from exports import scene_svg
from games.engine.scenes.scene import Deck, Face, Scene
from games.matches.reading.round_end import round_end_of
from games.matches.store.stored_match import StoredMatch
from games.web.contexts.seats import SeatRow, seat_rows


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
    round_ends_at: datetime | None
    is_long: bool


def scene_of(stored: StoredMatch, view: Any) -> Scene:
    """Return a view's scene, or the starting position's if the match has not begun."""
    title, state = stored.title, stored.state
    view = view or title.secrets.view(
        title.rules.initial_position(len(state.seats), state.options), None
    )
    return title.art.scene(view, state.options)


def scene_at(stored: StoredMatch, view: Any, seq: int) -> Scene:
    """Return the scene after an event. After the last, a ruling's places replace the board's."""
    scene = scene_of(stored, view)
    if stored.ruling is None or seq != stored.state.version:
        return scene
    places = stored.result.places if stored.result else [None] * len(scene.badges)
    badges = (replace(one, place=place) for one, place in zip(scene.badges, places, strict=False))
    return replace(scene, badges=tuple(badges))


def position_context(
    stored: StoredMatch,
    scene: Scene,
    *,
    awaited: tuple[int, ...] = (),
    seat: int | None = None,
    with_clocks: bool = False,
    earlier: Scene | None = None,
) -> PositionContext:
    """Describe a scene for the viewer in `seat`, or a spectator, with changes since `earlier`."""
    hands = {
        hand.seat: [face for card in hand.cards for face in deck.faces if face.card == card]
        for deck in scene.decks
        for hand in deck.hands
        if hand.cards
    }
    _, _, width, height = scene.focus
    return PositionContext(
        scene=scene,
        board=mark_safe(scene.board.body),
        layer=moving_layer(scene),
        dials=list(scene_svg.dials(scene)),
        seats=seat_rows(
            stored,
            scene,
            hands,
            awaited=awaited,
            seat=seat,
            with_clocks=with_clocks,
            earlier=earlier or scene,
        ),
        hand=hands.get(seat, []) if seat is not None else [],
        piles=[_pile(deck) for deck in scene.decks],
        remarks=[*scene.notes, *(disc.note for disc in scene.discs if disc.note)],
        round_ends_at=round_end_of(stored) if with_clocks else None,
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
