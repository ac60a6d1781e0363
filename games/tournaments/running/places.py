"""Whether a tournament has room for more entrants."""

from games.engine.refusals import Conflict
from games.engine.words.english import counted
from games.tournaments.models import Tournament


def why_no_room(tournament: Tournament, newcomers: int) -> str | None:
    """Return why so many more would not fit, or None if they would."""
    if tournament.places is None:
        return None
    left = tournament.places - tournament.entrants.filter(is_withdrawn=False).count()
    if newcomers <= left:
        return None
    if left > 0:
        return f"The tournament has room for only {counted(left, 'more entrant')}, not {newcomers}."
    return f"The tournament is full: all {tournament.places} places are taken."


def require_room(tournament: Tournament, newcomers: int) -> None:
    """Raise `Conflict` unless so many more would fit. Call it under the tournament's lock."""
    if why := why_no_room(tournament, newcomers):
        raise Conflict("full", why)
