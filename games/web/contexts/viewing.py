"""One viewer's look at a match, from which each part of the match page is made."""

from dataclasses import dataclass

from django.http import HttpRequest

from games.engine.match.visibility import viewer_for
from games.engine.scenes.scene import Scene
from games.matches.reading.for_viewer import Match, show_match
from games.matches.reading.history import History
from games.matches.store.stored_match import StoredMatch
from games.web.contexts.position import scene_at


@dataclass(frozen=True, kw_only=True)
class Viewing:
    """A match as the sender of a request may see it. Only `stored` holds secrets."""

    request: HttpRequest
    stored: StoredMatch
    match: Match
    history: History
    # None for a spectator.
    seat: int | None
    scene: Scene
    # The version that the page already shows, or 0 if it is being loaded whole.
    old_version: int


def viewing_of(request: HttpRequest, stored: StoredMatch, old_version: int = 0) -> Viewing:
    """Look at a match as the sender of the request."""
    match = show_match(stored, request.user.pk)
    return Viewing(
        request=request,
        stored=stored,
        match=match,
        history=History(stored, viewer_for(stored.title, stored.state, request.user.pk)),
        seat=match.you.seat if match.you else None,
        scene=scene_at(stored, match.view, stored.state.version),
        old_version=old_version,
    )
