"""The viewer's legal moves, as the buttons, cards and spaces that play them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, repeat
from typing import Any, NamedTuple, TypedDict

from django.utils.safestring import SafeString, mark_safe

from games.engine.contract.guide import Gesture
from games.engine.contract.previews import Marks
from games.engine.contract.statuses import MatchStatus
from games.engine.contract.title import AnyTitle
from games.engine.match.laying_out import Layout, lay_out
from games.engine.scenes.scene import Face, Scene
from games.engine.scenes.svg import element
from games.engine.words.english import counted
from games.web.contexts.board_previews import SYMBOLS, BoardPreviews, Symbol
from games.web.contexts.position import scene_of
from games.web.contexts.viewing import Viewing

# With no more moves than this, each gets a button of its own.
_FEW = 4
# What fits after "Not sent yet:" on the smallest phone.
_LETTERS_FOR_STEPS = 32
# The template of each part that is drawn again after a change, by the id of its element.
PARTS = {"controls": "web/match/controls.html", "targets": "web/match/targets.html"}


@dataclass(frozen=True, kw_only=True)
class Choice:
    """A legal move, with the card or space that plays it. A step is laid out, and sent later."""

    move: str
    text: str
    label: str
    gesture: Gesture
    warning: str
    is_step: bool
    is_closing: bool
    symbol: Symbol | None


class HandCard(NamedTuple):
    """A card of the viewer's. One that a laid-out step has spent keeps its place in the hand."""

    face: Face
    is_playable: bool
    is_spent: bool
    why_not: str


class ControlsContext(TypedDict):
    """The context of the controls for making a move. `targets` is all that they draw on the board.

    `steps` names the moves that are laid out. They stay good for as long as `since` is unchanged.
    `steps_in_brief` fits on one line, and `scene_after_steps` is where they lead.
    """

    prompt: str
    legend: str
    choices: list[Choice]
    buttons: list[Choice]
    cards: list[HandCard]
    steps: list[str]
    steps_in_brief: str
    scene_after_steps: Scene | None
    since: str
    targets: SafeString


def controls_context(
    viewing: Viewing, hand: list[Face], steps: Sequence[str] = ()
) -> ControlsContext:
    """Offer the viewer's legal moves, as they would be after some steps. Raises `Conflict`."""
    title, state, you = viewing.stored.title, viewing.stored.state, viewing.match.you
    if not you or state.status != MatchStatus.ACTIVE or state.bot_at(you.seat):
        return _without_moves(hand)
    guide, seat = title.words.guide, you.seat
    layout = lay_out(title, state, seat, steps)
    position, is_awaited = layout.position, seat in viewing.match.waiting_on
    choices = list(_choices(title, position, seat))
    marks = guide.previews.marks(position, seat) if is_awaited else Marks()
    is_simple = len(choices) <= _FEW and not hand
    prompt = guide.prompt if choices else guide.previews.why_skipped
    why_unplayable = partial(guide.previews.why_unplayable, position, seat)
    scenes = _scenes(viewing, seat, layout)
    labels = [_label(title, before, seat, move) for move, before in layout.steps]
    is_holder = title.rules.turn_holder(position) == seat
    return ControlsContext(
        prompt=prompt(position, seat),
        legend=marks.legend,
        choices=choices,
        buttons=[c for c in choices if is_simple or not (c.gesture.card or c.gesture.space)],
        cards=_cards(hand, hand_of(scenes[-1], seat), choices, why_unplayable),
        steps=labels,
        steps_in_brief=in_brief(labels),
        scene_after_steps=scenes[-1],
        # Another seat's move out of turn changes the decision, but need not spoil the steps.
        since=f"{state.turn_began}-{state.holder_last_moved}" if is_holder else you.decision,
        targets=_drawn_on_the_board(scenes, seat, choices, marks),
    )


def hand_of(scene: Scene, seat: int | None) -> list[Face]:
    """The cards that a seat holds in a scene."""
    return [
        face
        for deck in scene.decks
        for hand in deck.hands
        if hand.seat == seat
        for card in hand.cards or ()
        for face in deck.faces
        if face.card == card
    ]


def in_brief(labels: Sequence[str]) -> str:
    """List some steps, or count them if the list would not fit on a line."""
    in_full = ", ".join(labels)
    return in_full if len(in_full) <= _LETTERS_FOR_STEPS else counted(len(labels), "move")


def _without_moves(hand: list[Face]) -> ControlsContext:
    cards = [HandCard(face, is_playable=False, is_spent=False, why_not="") for face in hand]
    return ControlsContext(
        prompt="",
        legend="",
        choices=[],
        buttons=[],
        cards=cards,
        steps=[],
        steps_in_brief="",
        scene_after_steps=None,
        since="",
        targets=SafeString(),
    )


def _choices(title: AnyTitle, position: Any, seat: int) -> Iterator[Choice]:
    guide, symbols = title.words.guide, chain(SYMBOLS, repeat(None))
    for move in title.rules.legal(position, seat):
        gesture = guide.gesture(position, seat, move)
        text = title.words.describe_move(position, seat, move)
        yield Choice(
            move=move,
            text=text,
            label=gesture.label or text,
            gesture=gesture,
            warning=guide.previews.warning(position, seat, move),
            is_step=guide.previews.lay_out(position, seat, move) is not None,
            is_closing=move == guide.closing_move,
            symbol=next(symbols) if gesture.lands else None,
        )


def _label(title: AnyTitle, position: Any, seat: int, move: str) -> str:
    words = title.words
    gesture = words.guide.gesture(position, seat, move)
    return gesture.label or words.describe_move(position, seat, move)


def _scenes(viewing: Viewing, seat: int, layout: Layout) -> list[Scene]:
    """The scene as it is, and as it would be after each step."""
    positions = [*(step.before for step in layout.steps), layout.position]
    views = (viewing.stored.title.secrets.view(position, seat) for position in positions[1:])
    return [viewing.scene, *(scene_of(viewing.stored, view) for view in views)]


def _cards(
    hand: list[Face], left: list[Face], choices: list[Choice], why_unplayable: Callable[[str], str]
) -> list[HandCard]:
    playable = {choice.gesture.card for choice in choices if not choice.gesture.is_discard}
    spent = Counter(face.card for face in hand) - Counter(face.card for face in left)
    cards = []
    for face in hand:
        is_spent = spent[face.card] > 0
        spent[face.card] -= 1
        is_idle = not is_spent and face.card not in playable
        why_not = why_unplayable(face.card) if is_idle else ""
        cards.append(HandCard(face, not is_spent and not is_idle, is_spent, why_not))
    return cards


def _drawn_on_the_board(
    scenes: list[Scene], seat: int, choices: list[Choice], marks: Marks
) -> SafeString:
    *earlier, scene = scenes
    board = BoardPreviews(scene)
    symbols = [(choice.gesture, choice.symbol) for choice in choices if choice.symbol]
    # The lit spaces cover the trails, so those are drawn again between them and the marks.
    below = element("use", href="#trails") + board.reach(marks.marks) + board.routes(seat, symbols)
    below += board.damage(marks.marks)
    above = board.landings(symbols) + (board.laid_out(earlier) if earlier else "")
    return mark_safe(
        board.targets(choice.gesture for choice in choices)
        + element("g", below, id="below-pieces", aria_hidden="true")
        + element("g", above, id="above-pieces", aria_hidden="true")
    )
