"""The viewer's legal moves, as the buttons, cards and spaces that play them."""

from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from django.utils.safestring import SafeString, mark_safe

from exports import scene_svg
from games.engine.contract.guide import Gesture
from games.engine.scenes.scene import Face
from games.engine.scenes.svg import element
from games.web.contexts.viewing import Viewing

# With no more moves than this, each gets a button of its own.
_FEW = 4
# The template of each part that is drawn again after a change, by the id of its element.
PARTS = {"controls": "web/match/controls.html", "targets": "web/match/targets.html"}


@dataclass(frozen=True)
class Choice:
    """A legal move, with the card or space that plays it."""

    move: str
    text: str
    gesture: Gesture


class HandCard(NamedTuple):
    face: Face
    is_playable: bool


class ControlsContext(TypedDict):
    """The context of the controls for making a move. `targets` are the spaces that light up."""

    prompt: str
    choices: list[Choice]
    buttons: list[Choice]
    cards: list[HandCard]
    targets: SafeString


def controls_context(viewing: Viewing, hand: list[Face]) -> ControlsContext:
    """Offer the viewer's legal moves as buttons, cards and spaces."""
    stored, scene, you = viewing.stored, viewing.scene, viewing.match.you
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
