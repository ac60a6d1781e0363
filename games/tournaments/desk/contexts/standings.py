"""The desk's Standings page."""

from typing import TypedDict

from django.http import HttpRequest

from games.tournaments.reading import standings as ranking
from games.tournaments.reading.results import Results


class StandingsContext(TypedDict):
    standings: ranking.StandingsGrid


def standings(request: HttpRequest, results: Results) -> StandingsContext:
    """Format the standings so far."""
    return StandingsContext(standings=ranking.as_grid(ranking.standings(results)))
