"""Finding the work that nobody has to ask for: deadlines, and rounds that follow by themselves."""

import logging
from collections import defaultdict
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.common.failures import is_database_outage
from games.common.pacing import paced
from games.engine.contract.statuses import ENDED, MatchStatus
from games.engine.refusals import Refusal
from games.matches.store import service_time
from games.tournaments.models import Job, Round, Table, Tournament
from games.tournaments.running import job_queue, tables
from games.tournaments.running.job_queue import Kind
from games.tournaments.running.locking import locked

log = logging.getLogger(__name__)

_CLEARED_AT_ONCE = 1000
_RETRY_AFTER = timedelta(seconds=30)

# When to try each tournament that failed again. What is due stays in the database meanwhile.
_retry_at: dict[int, datetime] = {}


def add_due_jobs() -> None:
    """Queue what is due in the running tournaments, unless it is queued already."""
    if not Tournament.objects.filter(status=Tournament.Status.RUNNING).exists():
        return
    overdue = Table.objects.filter(due__lte=service_time.now().now)
    ended = overdue.filter(match__status__in=ENDED)
    if numbers := list(ended.values_list("id", flat=True)[:_CLEARED_AT_ONCE]):
        Table.objects.filter(pk__in=numbers).update(due=None)
    _add_for_tables(Kind.APPLY_DEADLINES, overdue.filter(match__status=MatchStatus.ACTIVE))
    # An earlier release queued no job for these.
    _add_for_tables(Kind.START_MATCHES, Table.objects.filter(match=None), Kind.SET_TABLES)
    playing = tables.unfinished().filter(
        round__tournament=OuterRef("pk"), round__status=Round.Status.RUNNING
    )
    waiting = _running_without(Kind.ADVANCE, Kind.SET_TABLES).filter(auto_advance=True)
    for tournament in paced(list(waiting.exclude(Exists(playing)))):
        _add_once(tournament, Kind.ADVANCE, [None])


def _add_for_tables(kind: Job.Kind, found: QuerySet[Table], *unless: Job.Kind) -> None:
    tournaments, numbers = _running_without(kind, *unless), defaultdict(list)
    found = found.filter(round__tournament__in=tournaments)
    for tournament_id, number in found.values_list("round__tournament", "id"):
        numbers[tournament_id].append(number)
    for tournament in paced(list(tournaments.filter(pk__in=numbers))):
        _add_once(tournament, kind, numbers[tournament.pk])


def _running_without(*kinds: Job.Kind) -> QuerySet[Tournament]:
    queued = Job.objects.filter(tournament=OuterRef("pk"), kind__in=kinds)
    return Tournament.objects.filter(~Exists(queued), status=Tournament.Status.RUNNING)


def _add_once(tournament: Tournament, kind: Job.Kind, items: list[int] | list[None]) -> None:
    """Queue a job unless another worker has. A failure is logged, and holds up nothing else."""
    now = timezone.now()
    if now < _retry_at.get(tournament.pk, now):
        return
    _retry_at.pop(tournament.pk, None)
    try:
        with locked(tournament):
            if not job_queue.is_pending(tournament, kind):
                job_queue.add(tournament, kind, items)
    # It has been finished meanwhile.
    except Refusal:
        pass
    except Exception as error:
        if is_database_outage(error):
            raise
        log.exception("Job %s of tournament %s cannot be queued.", kind, tournament.pk)
        _retry_at[tournament.pk] = now + _RETRY_AFTER
