"""A match as the caller's token may see it."""

from rest_framework.request import Request

from accounts.authentication import rights_of
from games.matches.reading.for_viewer import Match, show_match
from games.matches.store.stored_match import StoredMatch


def show_to_caller(request: Request, stored: StoredMatch) -> Match:
    """A match as it stands."""
    return within_rights(request, show_match(stored, request.user.pk))


def within_rights(request: Request, match: Match) -> Match:
    """Take the invitation code out of a match, unless the token may invite."""
    if not rights_of(request).may_invite:
        match.invitation = None
    return match
