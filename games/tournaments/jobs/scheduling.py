"""Finding the work that nobody has to ask for: deadlines, and rounds that follow by themselves."""

import contextlib
from collections import defaultdict

from django.db.models import Exists, OuterRef, QuerySet

from games.common.pacing import paced
from games.engine.contract.statuses import ENDED, MatchStatus
from games.engine.refusals import Refusal
from games.matches.store import service_time
from games.tournaments.jobs import job_queue
from games.tournaments.jobs.job_queue import Kind
from games.tournaments.models import Job, Round, Table, Tournament
from games.tournaments.running import tables
from games.tournaments.running.locking import locked

_CLEARED_AT_ONCE = 1000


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
    # It may have been finished meanwhile, and another worker may be here too.
    with contextlib.suppress(Refusal), locked(tournament):
        if not job_queue.is_pending(tournament, kind):
            job_queue.add(tournament, kind, items)
