"""The desk's Steps page."""

from typing import TypedDict

from django.http import HttpRequest

from games.tournaments.models import Round
from games.tournaments.reading.regulations import Regulation, likely_length, regulations_of
from games.tournaments.reading.results import Results, TableResult
from games.tournaments.reading.schedule import starts_on_filling
from games.tournaments.running import drafts
from games.tournaments.running.tables import unfinished


class NextStepContext(TypedDict):
    """`played` counts the published rounds, and `running` names those not yet signed off."""

    active: int
    unconfirmed: list[str]
    regulations: list[Regulation]
    length: str
    played: int
    running: str
    unfinished: int
    awaiting_result: list[TableResult]
    draft: Round | None
    has_next: bool
    starts_itself: bool
    is_repeating: bool


def next_step(request: HttpRequest, results: Results) -> NextStepContext:
    """Describe how far the tournament has got, so that the page can say what to do next."""
    tournament, all_drafts = results.tournament, drafts.drafts_of(results.tournament)
    running, field = results.running_rounds, drafts.next_field(results)
    playing, latest = field or results.active, tournament.latest_in_series or tournament
    return NextStepContext(
        active=len(playing),
        unconfirmed=[results.name_of(n) for n in playing if not results.entrants[n].is_confirmed],
        regulations=regulations_of(tournament),
        length=likely_length(tournament, max(2, len(results.active))),
        played=len(results.published),
        running=drafts.describe_rounds(running) if running else "",
        unfinished=unfinished().filter(round__in=running).count(),
        awaiting_result=results.awaiting_result,
        draft=all_drafts[0] if all_drafts else None,
        has_next=bool(field),
        starts_itself=not results.published
        and bool(tournament.starts_at or starts_on_filling(tournament)),
        is_repeating=bool(latest.repeat),
    )
