"""A position as the match page and the replay show it: board, seats, hand and legal moves."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict

from django.utils.safestring import SafeString, mark_safe

from exports import scene_svg
from games.engine.contract.guide import Gesture
from games.engine.contract.statuses import SeatStatus
from games.engine.scenes.scene import Badge, Deck, Face, Scene
from games.engine.scenes.svg import element
from games.matches.reading.for_viewer import You
from games.matches.reading.history import History, display_names
from games.matches.store.stored_match import StoredMatch
from games.web.contexts.clocks import SeatTime, seat_time

# With no more moves than this, each gets a button of its own.
_FEW = 4
_MOST_FRAMES = 24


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


@dataclass(frozen=True)
class Choice:
    """A legal move, with the card or space that plays it."""

    move: str
    text: str
    gesture: Gesture


class HandCard(NamedTuple):
    face: Face
    is_playable: bool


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


class ControlsContext(TypedDict):
    """The context of the controls for making a move. `targets` are the spaces that light up."""

    prompt: str
    choices: list[Choice]
    buttons: list[Choice]
    cards: list[HandCard]
    targets: SafeString


class FrameDial(TypedDict):
    value: int | None
    art: str


class Frame(TypedDict):
    """One step of an animation, which is sent as JSON to board.js."""

    caption: str
    layer: str
    dials: list[FrameDial]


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
        layer=_moving_layer(scene),
        dials=list(scene_svg.dials(scene)),
        seats=seats,
        hand=hands.get(seat, []) if seat is not None else [],
        piles=[_pile(deck) for deck in scene.decks],
        remarks=[*scene.notes, *(disc.note for disc in scene.discs if disc.note)],
        is_long=width > 1.5 * height,
    )


def controls_context(
    stored: StoredMatch, scene: Scene, you: You | None, hand: list[Face]
) -> ControlsContext:
    """Offer the viewer's legal moves as buttons, cards and spaces."""
    if not you or not you.legal_moves:
        idle = [HandCard(face, False) for face in hand]
        return ControlsContext(prompt="", choices=[], buttons=[], cards=idle, targets=SafeString())
    guide, position = stored.title.words.guide, stored.state.position
    choices = [
        Choice(m.move, m.text, guide.gesture(position, you.seat, m.move)) for m in you.legal_moves
    ]
    by_hand = [c for c in choices if c.gesture.card or c.gesture.space]
    playable = {c.gesture.card for c in choices if not c.gesture.is_discard}
    touched = {name for c in choices for name in (c.gesture.space, *c.gesture.trail)}
    is_simple = len(choices) <= _FEW and not hand
    targets = (
        element("g", scene_svg.highlight(space), data_space=space.name)
        for space in scene.spaces
        if space.name in touched
    )
    return ControlsContext(
        prompt=guide.prompt(position, you.seat),
        choices=choices,
        buttons=[choice for choice in choices if is_simple or choice not in by_hand],
        cards=[HandCard(face, face.card in playable) for face in hand],
        targets=mark_safe("".join(targets)),
    )


def frame_of(scene: Scene) -> Frame:
    """Return the moving parts of a scene, with no caption."""
    dials = [FrameDial(value=dial.value, art=dial.art.body) for dial in scene_svg.dials(scene)]
    return Frame(caption="", layer=_moving_layer(scene), dials=dials)


def frames_since(stored: StoredMatch, history: History, after: int) -> list[Frame]:
    """Return a frame for each event since `after` that changed what the page shows."""
    version = stored.state.version
    frames: list[Frame] = []
    before = None
    for seq in range(max(after, version - 3 * _MOST_FRAMES, 1), version + 1):
        scene = scene_of(stored, history.view_at(seq))
        frame, gauges = frame_of(scene), [badge.gauge for badge in scene.badges]
        if before and (frame, gauges) != before:
            frames.append({**frame, "caption": history.text_at(seq)})
        before = frame, gauges
    return frames[-_MOST_FRAMES:]


def _moving_layer(scene: Scene) -> SafeString:
    """Draw all that changes on the board. Artwork holds no users' text, so it is safe."""
    return mark_safe(scene_svg.markings(scene) + scene_svg.pieces(scene))


def _pile(deck: Deck) -> Pile:
    hidden = sum(hand.size for hand in deck.hands if hand.cards is None)
    copies = Counter(deck.discard)
    discards = [Discard(face.name, copies[face.card]) for face in deck.faces if copies[face.card]]
    return Pile(deck.name, len(deck.unseen) - hidden, discards)
