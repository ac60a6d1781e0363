"""The desk's Tables page."""

from datetime import datetime
from typing import NamedTuple, TypedDict

from django.core.paginator import Page
from django.http import HttpRequest

from games.common.paging import requested_page
from games.engine.words.english import duration
from games.matches.store import service_time
from games.tournaments.desk.time_usage import TableUsage, time_usage
from games.tournaments.models import DAY
from games.tournaments.reading.results import Results, TableResult

_EXTENSIONS = {seconds: duration(seconds) for seconds in (600, 3600, DAY, 3 * DAY, 7 * DAY)}
_TABLES_A_PAGE = 50


class RunningTable(NamedTuple):
    result: TableResult
    deadline: datetime | None
    usage: TableUsage


class TablesContext(TypedDict):
    page: "Page[TableResult]"
    tables: list[RunningTable]
    unfinished: int
    awaiting_result: list[TableResult]
    extensions: dict[int, str]


def tables(request: HttpRequest, results: Results) -> TablesContext:
    """List the unfinished tables, and under them those that wait to be signed off."""
    running = {one.number for one in results.running_rounds}
    current = sorted((t for t in results.tables if t.round in running), key=lambda t: t.is_over)
    page = requested_page(request, current, _TABLES_A_PAGE)
    moment = service_time.now()
    rows = [
        RunningTable(t, moment.on_the_wall(t.due) if t.due else None, time_usage(t, results))
        for t in page
    ]
    return TablesContext(
        page=page,
        tables=rows,
        unfinished=sum(not one.is_over for one in current),
        awaiting_result=results.awaiting_result,
        extensions=_EXTENSIONS,
    )
