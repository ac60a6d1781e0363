"""What one paired seat is shown in its own panel, from that seat's view."""

from typing import Any

from django.utils import timezone
from msgspec import Struct

from exports.match_subjects import subject_of_match
from exports.tts.live.layout import TabletopPiece, card_names, layout_of, private_pieces
from games.engine.contract.statuses import MatchStatus
from games.engine.contract.title import AnyTitle
from games.engine.match.state import waiting_on
from games.engine.scenes.scene import Disc, Pawn
from games.matches.reading.for_viewer import deadline_of
from games.matches.store.stored_match import StoredMatch


class TabletopChoice(Struct, omit_defaults=True):
    """A legal move, or one for each of `spaces`. A space's name then ends the label and the move.

    `is_drop` means that it gives nothing away, and can be made by dropping the seat's piece on
    `space`, or on one of `spaces`.
    """

    label: str
    move: str
    space: str = ""
    spaces: list[str] = []
    is_drop: bool = False


class TabletopSeat(Struct, kw_only=True, omit_defaults=True):
    """The caller's seat as of event `version`. It has no `colour` until the match starts.

    `piece` stands on the space `at`. `pieces` stand on mats that only this seat may see.
    """

    version: int
    colour: str = ""
    role: str = ""
    piece: str = ""
    at: str = ""
    hand: list[str] = []
    pieces: dict[str, TabletopPiece] = {}
    is_awaited: bool = False
    seconds_left: int | None = None
    prompt: str = ""
    decision: str = ""
    choices: list[TabletopChoice] = []


def show_seat(stored: StoredMatch, seat: int) -> TabletopSeat:
    """Return what a seat may know and do."""
    title, state = stored.title, stored.state
    if state.position is None:
        return TabletopSeat(version=state.version)
    subject = subject_of_match(stored, seat)
    scene, placed = subject.scene, layout_of(subject).pieces
    own: list[Pawn | Disc] = [*scene.pawns, *scene.discs]
    piece = next((one for one in own if one.seat == seat), None)
    can_move = state.status == MatchStatus.ACTIVE and not state.bot_at(seat)
    choices = _choices(title, state.position, seat) if can_move else []
    deadline = deadline_of(stored, seat) if can_move else None
    return TabletopSeat(
        version=state.version,
        colour=scene.colours[seat],
        role=scene.badges[seat].role,
        piece=piece.name if piece else "",
        at=piece.space or "" if piece else "",
        hand=[
            name
            for deck in scene.decks
            for hand in deck.hands
            if hand.seat == seat
            for name in card_names(deck, hand.cards or ())
        ],
        pieces={name: placed[name] for name, to in private_pieces(subject).items() if to == seat},
        is_awaited=can_move and seat in waiting_on(title, state),
        seconds_left=max(0, int((deadline - timezone.now()).total_seconds())) if deadline else None,
        prompt=title.words.guide.prompt(state.position, seat) if choices else "",
        decision=state.decision(seat),
        choices=choices,
    )


def _choices(title: AnyTitle, position: Any, seat: int) -> list[TabletopChoice]:
    """Moves that differ only in their space share a choice, which keeps hundreds of them short."""
    choices: dict[tuple[str, str, bool], TabletopChoice] = {}
    for move in title.rules.legal(position, seat):
        gesture = title.words.guide.gesture(position, seat, move)
        space, label = gesture.space or "", gesture.label
        label = label or title.words.describe_move(position, seat, move)
        label += f" ({gesture.remark})" if gesture.remark else ""
        # Everyone sees a drop, and the spaces that are lit for it.
        is_open = gesture.card is None and title.secrets.conceal(position, seat, move) is None
        is_drop = is_open and bool(space)
        if move.endswith(f" {space}") and label.endswith(f" {space}"):
            label, move = label.removesuffix(space), move.removesuffix(space)
            shared = TabletopChoice(label, move, is_drop=is_drop)
            choices.setdefault((label, move, is_drop), shared).spaces.append(space)
        else:
            choices[label, move, is_drop] = TabletopChoice(label, move, space, is_drop=is_drop)
    return list(choices.values())
