"""A match as the caller's token may see it."""

from msgspec.structs import asdict
from rest_framework.request import Request

from accounts.authentication import rights_of
from accounts.rights import Rights
from games.engine.match.move_lists import PlayedMoves
from games.matches.reading.for_viewer import Match, show_match
from games.matches.rest.outputs import MovesAnswer
from games.matches.store.stored_match import StoredMatch


def show_to_caller(request: Request, stored: StoredMatch) -> Match:
    """A match as it stands."""
    return within_rights(request, show_match(stored, request.user.pk))


def show_moves(
    stored: StoredMatch, played: PlayedMoves, player: int, rights: Rights
) -> MovesAnswer:
    """The answer to a request to play moves."""
    match = _within(rights, show_match(stored, player))
    return MovesAnswer(**asdict(match), **asdict(played))


def within_rights(request: Request, match: Match) -> Match:
    """Take the invitation code out of a match, unless the token may invite."""
    return _within(rights_of(request), match)


def _within(rights: Rights, match: Match) -> Match:
    if not rights.may_invite:
        match.invitation = None
    return match
