"""Whether an entrant who is in still has anything to play."""

from games.engine.contract.statuses import MatchStatus, SeatStatus
from games.matches.models import Seat
from games.tournaments.models import Entrant
from games.tournaments.reading.knockout import survivors
from games.tournaments.reading.results import Results


def why_nothing_to_play(entrant: Entrant, results: Results) -> str | None:
    """Return why an entrant who is not withdrawn has nothing left to play, or None if they may."""
    tournament = results.tournament
    if not results.published or _has_a_match(entrant, results):
        return None
    if not tournament.is_knockout:
        is_last = len(results.published) >= tournament.round_count
        return "there is no round to come" if is_last else None
    if len(results.seatings[-1]) == 1:
        return "there is no round after the final"
    last = len(results.published)
    playing = (one for one in results.tables if one.round == last and not one.is_over)
    is_undecided = any(entrant.pk in one.seats for one in (*playing, *results.awaiting_result))
    if is_undecided or entrant.pk in survivors(results):
        return None
    return "the knockout goes on with others"


def what_entry_means(entrant: Entrant, if_playing: str) -> str:
    """Return what to tell someone who has just confirmed or come back."""
    why = why_nothing_to_play(entrant, Results(entrant.tournament))
    return f"Your results stand, but you have nothing left to play: {why}." if why else if_playing


def _has_a_match(entrant: Entrant, results: Results) -> bool:
    """Say whether an entrant has a match that is yet to start, or one that they have not left."""
    made = {one.round for one in results.tables}
    waiting = [
        *(seats for one in results.published if one.number not in made for seats in one.seating),
        *(one.seats for one in results.tables if one.match_id is None),
    ]
    own = {one.match_id: one.seats for one in results.tables if entrant.pk in one.seats}
    held = Seat.objects.filter(
        match__in=own, match__status=MatchStatus.ACTIVE, status=SeatStatus.SEATED
    )
    return any(entrant.pk in seats for seats in waiting) or any(
        own[match][seat] == entrant.pk for match, seat in held.values_list("match", "number")
    )
