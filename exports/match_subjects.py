"""Preparing a stored match for export."""

from dataclasses import replace

from exports.subjects import ExportSubject, boxed, boxed_with_options, from_view
from games.engine.contract.title import Viewer
from games.engine.match.visibility import view_of
from games.matches.reading.for_viewer import as_of
from games.matches.reading.seat_names import display_names
from games.matches.store.stored_match import StoredMatch

_PART_WAY = (
    "This event comes part-way through a move, so some of what that move causes is still to be "
    "done by hand."
)


def subject_of_match(stored: StoredMatch, viewer: Viewer, at: int | None = None) -> ExportSubject:
    """Return a match as one viewer sees it, now or at event `at`. Raises `BadInput`.

    A match that has not started is exported as a boxed game.
    """
    then, at_rest = (stored, True) if at is None else as_of(stored, at)
    title, state = then.title, then.state
    if state.position is None:
        seats, variant = len(state.seats), title.built_in_variant(state.variant or "")
        if variant:
            return replace(boxed_with_options(title, seats, None, variant), match=stored.id)
        return replace(boxed(title, seats, state.options), match=stored.id)
    return from_view(
        title,
        view_of(title, state, viewer),
        state.options,
        stem=f"{title.slug}-{stored.id}-event-{state.version}",
        caption=f"{title.name_with(state.variant)}: match {stored.id} at event {state.version}",
        match=stored.id,
        players=tuple(display_names(then)),
        to_play=next(iter(title.rules.waiting_on(state.position)), 0),
        remarks=("The match is over.",) if state.is_over else () if at_rest else (_PART_WAY,),
    )
