"""Finding the work that nobody has to ask for: starts, series, results, deadlines and rounds."""

import logging
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.common.due_work import NOW
from games.common.failures import is_database_outage
from games.common.pacing import paced
from games.engine.contract.statuses import ENDED, MatchStatus
from games.engine.refusals import Refusal
from games.matches.store import service_time
from games.tournaments.models import Job, Round, Table, Tournament
from games.tournaments.running import club_posts, job_queue, series, starting, tables
from games.tournaments.running.job_queue import Kind
from games.tournaments.running.locking import locked

log = logging.getLogger(__name__)

_CLEARED_AT_ONCE = 1000
_RETRY_AFTER = timedelta(seconds=30)

# When to try each tournament that failed again. What is due stays in the database meanwhile.
_retry_at: dict[int, datetime] = {}


def add_due_jobs() -> None:
    """Queue what is due, unless it is queued already."""
    for tournament in paced(list(series.due_to_repeat())):
        _attempt(series.continue_series, tournament)
    for tournament in paced(list(starting.due_to_announce())):
        _attempt(starting.announce_if_due, tournament)
    for tournament in paced(list(starting.due_to_start().exclude(jobs__kind=Kind.START))):
        _add_once(tournament, Kind.START, [None])
    if not _running().exists():
        return
    for tournament in paced(list(_with_results_to_post())):
        _attempt(_post_results, tournament)
    overdue = Table.objects.filter(due__lte=service_time.now().now)
    ended = overdue.filter(match__status__in=ENDED)
    if numbers := list(ended.values_list("id", flat=True)[:_CLEARED_AT_ONCE]):
        Table.objects.filter(pk__in=numbers).update(due=None)
    _add_for_tables(Kind.APPLY_DEADLINES, overdue.filter(match__status=MatchStatus.ACTIVE))
    # An earlier release queued no job for these.
    _add_for_tables(Kind.START_MATCHES, Table.objects.filter(match=None), Kind.SET_TABLES)
    for tournament in paced(list(_due_to_advance())):
        _add_once(tournament, Kind.ADVANCE, [None])


def due_work() -> list[QuerySet[Tournament] | QuerySet[Table]]:
    """The queries for `register_due_work`: one for each thing that `add_due_jobs` looks for."""
    in_play = Table.objects.filter(round__tournament__in=_running())
    return [
        series.due_to_repeat(NOW),
        starting.due_to_announce(NOW),
        starting.due_to_start(NOW),
        _with_results_to_post(),
        in_play.filter(due__lte=service_time.SERVICE_NOW),
        in_play.filter(match=None),
        _due_to_advance(),
    ]


def _running() -> QuerySet[Tournament]:
    return Tournament.objects.filter(status=Tournament.Status.RUNNING)


def _with_results_to_post() -> QuerySet[Tournament]:
    has_results = Exists(club_posts.unposted().filter(round__tournament=OuterRef("pk")))
    return _running().exclude(webhook=None).filter(has_results)


def _due_to_advance() -> QuerySet[Tournament]:
    playing = tables.unfinished().filter(
        round__tournament=OuterRef("pk"), round__status=Round.Status.RUNNING
    )
    waiting = _running_without(Kind.ADVANCE, Kind.SET_TABLES).filter(auto_advance=True)
    return waiting.exclude(Exists(playing))


def _post_results(tournament: Tournament) -> None:
    with locked(tournament):
        club_posts.post_results(tournament)


def _add_for_tables(kind: Job.Kind, found: QuerySet[Table], *unless: Job.Kind) -> None:
    tournaments, numbers = _running_without(kind, *unless), defaultdict(list)
    found = found.filter(round__tournament__in=tournaments)
    for tournament_id, number in found.values_list("round__tournament", "id"):
        numbers[tournament_id].append(number)
    for tournament in paced(list(tournaments.filter(pk__in=numbers))):
        _add_once(tournament, kind, numbers[tournament.pk])


def _running_without(*kinds: Job.Kind) -> QuerySet[Tournament]:
    queued = Job.objects.filter(tournament=OuterRef("pk"), kind__in=kinds)
    return _running().filter(~Exists(queued))


def _add_once(tournament: Tournament, kind: Job.Kind, items: list[int] | list[None]) -> None:
    """Queue a job unless another worker has."""

    def queue(tournament: Tournament) -> None:
        with locked(tournament):
            if not job_queue.is_pending(tournament, kind):
                job_queue.add(tournament, kind, items)

    _attempt(queue, tournament)


def _attempt(work: Callable[[Tournament], None], tournament: Tournament) -> None:
    """Do a tournament's due work. A failure is logged, and holds up nothing else."""
    now = timezone.now()
    if now < _retry_at.get(tournament.pk, now):
        return
    _retry_at.pop(tournament.pk, None)
    try:
        work(tournament)
    # It has been finished meanwhile.
    except Refusal:
        pass
    except Exception as error:
        if is_database_outage(error):
            raise
        log.exception("The due work of tournament %s cannot be queued.", tournament.pk)
        _retry_at[tournament.pk] = now + _RETRY_AFTER
