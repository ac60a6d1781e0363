"""What the variant editor shows of a board: its picture, its spaces and their mistakes."""

from typing import Any, NamedTuple

from django.utils.safestring import SafeString, mark_safe

from games.common.child_processes import background
from games.engine.contract.board_editor import BoardDrawing, Mistake, SpaceKind, Track
from games.engine.scenes.scene import Scene
from games.engine.scenes.svg import circle, element
from games.web.editor.board_draft import BoardDraft


class ShownSpace(NamedTuple):
    """A space of the draft. `select` is the edit that selects it."""

    kind: SpaceKind
    name: str
    select: str
    is_selected: bool
    mistakes: list[str]


class Tab(NamedTuple):
    """A track of the draft. `mistakes` includes any that is on no space."""

    track: Track
    spaces: list[ShownSpace]
    mistakes: list[Mistake]
    is_open: bool


def draft_context(draft: BoardDraft, mistakes: list[Mistake]) -> dict[str, Any]:
    """The values of `web/editor/board.html`."""
    tabs = [_tab(draft, track, mistakes) for track in draft.editor.tracks]
    shown = next(tab for tab in tabs if tab.is_open)
    # In a child, so that drafts take neither time nor room in the caches from live matches.
    drawing = background.call(draft.editor.draw, draft.tracks)
    return {
        "tabs": tabs,
        "shown": shown,
        "status": _status(draft, shown),
        "picture": _marked_picture(drawing, tabs),
    }


def scene_picture(scene: Scene) -> SafeString:
    """The board of a title that has no spaces to edit."""
    return _svg(scene.focus, scene.board.body)


def _tab(draft: BoardDraft, track: Track, mistakes: list[Mistake]) -> Tab:
    own = [mistake for mistake in mistakes if mistake.track == track.name]
    is_open = track is draft.open_track
    spaces = [
        ShownSpace(
            track.kind_of(space.value),
            track.name_at(index),
            f"select:{space.id}",
            is_open and index == draft.now.selected[track.name],
            [mistake.text for mistake in own if mistake.index == index],
        )
        for index, space in enumerate(draft.now.spaces[track.name])
    ]
    return Tab(track, spaces, own, is_open)


def _status(draft: BoardDraft, tab: Tab) -> str:
    """Say why the last tap did nothing, or else what the next one will do."""
    selected = next((space for space in tab.spaces if space.is_selected), None)
    if draft.notice or selected is None or len(tab.spaces) == len(tab.track.ends or ()):
        return draft.notice or tab.track.hint
    if draft.is_changing:
        return f"Tap what {selected.name} should be instead."
    where = "before" if tab.track.ends and selected is tab.spaces[-1] else "after"
    next_tap = f"The next one goes {where} it."
    return f"{selected.name}: {selected.kind.name}. {' '.join(selected.mistakes) or next_tap}"


def _marked_picture(drawing: BoardDrawing, tabs: list[Tab]) -> SafeString:
    """The board, with a ring over each space that can be tapped and shows how the space stands."""
    rings = []
    for tab in tabs:
        for space, at in zip(tab.spaces, drawing.centres[tab.track.name], strict=True):
            marks = {"ring": True, "wrong": space.mistakes, "selected": space.is_selected}
            classes = {"class": " ".join(name for name, is_so in marks.items() if is_so)}
            rings.append(circle(at, drawing.space_radius, "none", data_do=space.select, **classes))
    art = drawing.art
    return _svg((0, 0, art.width, art.height), element("g", art.body), element("g", *rings))


def _svg(box: tuple[float, ...], *children: str) -> SafeString:
    view_box = " ".join(f"{side:g}" for side in box)
    return mark_safe(element("svg", *children, viewBox=view_box, aria_hidden="true"))
