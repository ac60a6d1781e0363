"""The desk's Standings page."""

from typing import TypedDict

from django.http import HttpRequest
from django.utils.html import format_html

from games.tournaments.reading import standings as ranking
from games.tournaments.reading.results import Results


class StandingsContext(TypedDict):
    standings: ranking.StandingsGrid


def standings(request: HttpRequest, results: Results) -> StandingsContext:
    """Format the standings so far. Each figure has its heading, which a phone shows beside it."""
    grid = ranking.as_grid(ranking.standings(results))
    label, rows = '<span class="heading">{}: </span>{}', []
    for row in grid.rows:
        figures = zip(grid.figure_headings, row.figures, strict=True)
        rows.append(row._replace(figures=[format_html(label, *figure) for figure in figures]))
    return StandingsContext(standings=grid._replace(rows=rows))
