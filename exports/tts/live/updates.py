"""What the whole table is shown. All of it comes from the spectator's view, whoever asks."""

from dataclasses import replace
from typing import Any

import msgspec
from msgspec import Struct

from exports.match_subjects import subject_of_match
from exports.subjects import ExportSubject, from_view
from exports.tts.live.layout import TabletopDeck, TabletopLayout, board_id, decks_of, layout_of
from exports.tts.notebook import seat_lines
from games.engine.contract.cues import Hit, Ripple, ShowCard, Travel
from games.matches.reading.headlines import headline
from games.matches.reading.history import History
from games.matches.reading.seat_names import display_names
from games.matches.store.stored_match import StoredMatch

# The game stands still while it reads JSON, so an answer takes no more steps once it has this many
# bytes of them.
_STEP_BYTES = 1500
# A table that is further behind than this is not made to sit through it all.
MOST_EVENTS_ACTED_OUT = 150


class TabletopStep(Struct, omit_defaults=True):
    """One event, to act out.

    `piece` is pointed out, or else passes through the spaces in `via`. `card` has just been played.
    """

    seq: int
    text: str = ""
    piece: str = ""
    via: tuple[str, ...] = ()
    card: str = ""
    changes: TabletopLayout | None = None


class TabletopUpdate(Struct, kw_only=True, omit_defaults=True):
    """What has happened, and the table as of event `version`, as a spectator sees them.

    A save must have this `board` and these `colours`. `seats` and `status` are lines of plain
    text. With `has_more`, ask again at once.
    """

    version: int
    game_name: str
    board: str
    colours: tuple[str, ...]
    steps: list[TabletopStep]
    layout: TabletopLayout
    decks: list[TabletopDeck]
    seats: list[str]
    status: list[str]
    has_more: bool = False
    is_over: bool = False


def update_after(stored: StoredMatch, after: int) -> TabletopUpdate:
    """Return what follows an event. After event 0, or one that is long past, there are no steps."""
    version, subject = stored.state.version, subject_of_match(stored, None)
    steps: list[TabletopStep] = []
    if after and 0 < version - after <= MOST_EVENTS_ACTED_OUT:
        version, subject, steps = _acted_out(stored, subject, after)
    scene, has_more = subject.scene, version < stored.state.version
    is_under_way = not (has_more or subject.is_boxed or stored.state.is_over)
    notes = [*scene.notes, *(disc.note for disc in scene.discs if disc.note)] * is_under_way
    return TabletopUpdate(
        version=version,
        game_name=stored.title.name,
        board=board_id(subject),
        colours=scene.colours,
        steps=steps,
        layout=layout_of(subject),
        decks=decks_of(scene),
        seats=seat_lines(replace(subject, players=tuple(display_names(stored)))),
        status=[] if has_more else [f"{headline(stored, None)}.", *notes],
        has_more=has_more,
        is_over=stored.state.is_over and not has_more,
    )


def _acted_out(
    stored: StoredMatch, latest: ExportSubject, after: int
) -> tuple[int, ExportSubject, list[TabletopStep]]:
    """Return the last event that there was room for, the subject as of then, and the steps."""
    history, title, options = History(stored, None), stored.title, stored.state.options
    unstarted = title.secrets.view(title.rules.initial_position(latest.seats, options), None)

    def subject_of(view: Any) -> ExportSubject:
        about = {"stem": latest.stem, "caption": latest.caption, "players": latest.players}
        return from_view(title, view or unstarted, options, **about)

    seq, view = after, history.view_at(after)
    subject = subject_of(view)
    layout, steps = layout_of(subject), list[TabletopStep]()
    while seq < stored.state.version and len(msgspec.json.encode(steps)) < _STEP_BYTES:
        seq += 1
        step = _step(history, seq, subject)
        if (seen := history.view_at(seq)) != view:
            view, subject = seen, subject_of(seen)
            earlier, layout = layout, layout_of(subject)
            step.changes = layout.changes_since(earlier) if layout != earlier else None
        if step != TabletopStep(seq):
            steps.append(step)
    return seq, subject, steps


def _step(history: History, seq: int, subject: ExportSubject) -> TabletopStep:
    step = TabletopStep(seq, history.text_at(seq))
    for cue in history.cues_at(seq):
        match cue:
            case Travel():
                step.piece, step.via = cue.piece, cue.spaces[1:-1]
            case Hit() | Ripple():
                step.piece = cue.piece
            case ShowCard():
                faces = (face for deck in subject.scene.decks for face in deck.faces)
                step.card = next(face.name for face in faces if face.card == cue.card)
    return step
