"""The replay page: a match as it stood at one event."""

from dataclasses import replace
from typing import NamedTuple, TypedDict

from django.template.loader import render_to_string

from games.engine.contract.events import SeatResigned
from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.engine.contract.title import AnyTitle, Viewer
from games.matches.reading.history import History, LogLine
from games.matches.reading.seat_names import display_names
from games.matches.store.stored_match import StoredMatch
from games.web.contexts.frames import Animation
from games.web.contexts.playback import replay_frame
from games.web.contexts.position import PositionContext, position_context, scene_at


class ViewerOption(NamedTuple):
    """An entry in the "Seen by" menu. `value` is sent back as the `eyes` parameter."""

    value: str
    name: str


class ReplayContext(PositionContext):
    stored: StoredMatch
    title: AnyTitle
    at: int
    frame: Animation
    caption: str
    log: list[LogLine]
    viewers: list[ViewerOption]
    # The board is shared with the match page, which draws these on it.
    targets: str
    trails: str


class ReplayUpdate(TypedDict):
    """The JSON that moves the page to another event. `parts` holds HTML, by element id."""

    parts: dict[str, str]
    frame: Animation
    caption: str


def replay_context(stored: StoredMatch, viewer: Viewer, at: int) -> ReplayContext:
    """Describe the match as the viewer saw it at event number `at`."""
    history = History(stored, viewer, until=at)
    position = position_context(stored, scene_at(stored, history.view_at(at), at))
    gone = {event.seat for event in history.events_from(1) if isinstance(event, SeatResigned)}
    seats = [
        replace(row, status=SeatStatus.RESIGNED if number in gone else SeatStatus.SEATED)
        for number, row in enumerate(position["seats"])
    ]
    return {
        **position,
        "seats": seats,
        "stored": stored,
        "title": stored.title,
        "at": at,
        "frame": replay_frame(stored, history, at),
        "log": history.log(),
        "caption": history.text_at(at, with_moves=True),
        "viewers": _viewer_options(stored),
        "targets": "",
        "trails": "",
    }


def replay_update(context: ReplayContext) -> ReplayUpdate:
    """Render the parts that differ from one event to the next."""
    parts: dict[str, str] = {
        part: render_to_string(f"web/match/{part}.html", context)
        for part in ("seats", "standing", "hands", "log")
    }
    return ReplayUpdate(parts=parts, frame=context["frame"], caption=context["caption"])


def _viewer_options(stored: StoredMatch) -> list[ViewerOption]:
    title, names = stored.title, display_names(stored)
    if stored.state.status != MatchStatus.FINISHED or not title.secrets.hides_something:
        return []
    seats = (ViewerOption(str(n), title.words.describe_seat(n, names)) for n in range(len(names)))
    return [ViewerOption("all", "Everything"), *seats, ViewerOption("spectator", "A spectator")]
