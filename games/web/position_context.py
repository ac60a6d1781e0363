"""What the table's templates show of a position: board, seats, hand and choices."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString, mark_safe

from exports import scene_svg
from games.engine.contract.guide import Gesture
from games.engine.scenes.scene import Face, Scene
from games.engine.scenes.svg import element
from games.matches.reading.for_viewer import You
from games.matches.reading.history import History, display_names
from games.matches.store.stored_match import StoredMatch

# With no more moves than this, each gets a button of its own.
_FEW = 4
_MOST_FRAMES = 24


@dataclass(frozen=True)
class Choice:
    move: str
    text: str
    gesture: Gesture


def scene_of(stored: StoredMatch, view: Any) -> Scene:
    """A view's scene; before the start, the game as it comes out of the box."""
    title, state = stored.title, stored.state
    view = view or title.secrets.view(
        title.rules.initial_position(len(state.seats), state.options), None
    )
    return title.art.scene(view, state.options)


def layer(scene: Scene) -> SafeString:
    """All that changes on the board. Artwork holds no text of users', so it is safe."""
    return mark_safe(scene_svg.markings(scene) + scene_svg.pieces(scene))


def position(
    stored: StoredMatch, scene: Scene, waiting: tuple[int, ...], seat: int | None
) -> dict[str, Any]:
    """The context of the templates that a live table and a replay share."""
    names, state = display_names(stored), stored.state
    hands = {
        hand.seat: [face for card in hand.cards for face in deck.faces if face.card == card]
        for deck in scene.decks
        for hand in deck.hands
        if hand.cards
    }
    seats = [
        {
            "name": names[number],
            "profile": stored.players.get(holder.player or 0),
            "badge": badge,
            "pips": [n < badge.gauge[1] for n in range(badge.gauge[2])] if badge.gauge else [],
            "status": holder.status,
            "is_you": number == seat,
            "is_awaited": number in waiting,
            "cards": hands.get(number, []) if number != seat else [],
        }
        for number, (holder, badge) in enumerate(zip(state.seats, scene.badges, strict=False))
    ]
    return {
        "scene": scene,
        "board": mark_safe(scene.board.body),
        "layer": layer(scene),
        "dials": list(scene_svg.dials(scene)),
        "seats": seats,
        "hand": hands.get(seat, []) if seat is not None else [],
        "piles": [_pile(scene, number) for number in range(len(scene.decks))],
        "remarks": [*scene.notes, *(disc.note for disc in scene.discs if disc.note)],
        "is_long": scene.focus[2] > 1.5 * scene.focus[3],
    }


def controls(
    stored: StoredMatch, scene: Scene, you: You | None, hand: list[Face]
) -> dict[str, Any]:
    """The context of the ways to move."""
    if not you or not you.legal_moves:
        return {"cards": [(face, False) for face in hand]}
    guide, table = stored.title.words.guide, stored.state.position
    choices = [
        Choice(m.move, m.text, guide.gesture(table, you.seat, m.move)) for m in you.legal_moves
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
    return {
        "prompt": guide.prompt(table, you.seat),
        "choices": choices,
        "buttons": [choice for choice in choices if is_simple or choice not in by_hand],
        "cards": [(face, face.card in playable) for face in hand],
        "targets": mark_safe("".join(targets)),
    }


def frame(scene: Scene, caption: str) -> dict[str, Any]:
    """The moving parts of a scene, for the page's script."""
    dials = [{"value": value, "art": art.body} for _, value, art in scene_svg.dials(scene)]
    return {"caption": caption, "layer": layer(scene), "dials": dials}


def frames(stored: StoredMatch, history: History, after: int) -> list[dict[str, Any]]:
    """A frame for each event since `after` that changed what is on show."""
    version = stored.state.version
    shown, before = [], None
    for seq in range(max(after, version - 3 * _MOST_FRAMES, 1), version + 1):
        scene = scene_of(stored, history.view_at(seq))
        now = frame(scene, ""), [badge.gauge for badge in scene.badges]
        if before and now != before:
            shown.append(now[0] | {"caption": history.text_at(seq)})
        before = now
    return shown[-_MOST_FRAMES:]


def _pile(scene: Scene, number: int) -> dict[str, Any]:
    deck = scene.decks[number]
    hidden = sum(hand.size for hand in deck.hands if hand.cards is None)
    discards = Counter(deck.discard)
    return {
        "name": deck.name,
        "draw": len(deck.unseen) - hidden,
        "discards": [
            (face.name, discards[face.card]) for face in deck.faces if discards[face.card]
        ],
    }
