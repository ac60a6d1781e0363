"""The queue of a tournament's slow work.

An action makes its decision in one short transaction, and adds jobs for the rest. A job is done in
steps. Each step commits together with the job's progress, so it takes effect exactly once.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.db import transaction

from games.matches.live import wakeups
from games.tournaments.models import Job, Tournament

Kind = Job.Kind
SWEEP = "tournaments.sweep"


class Superseded(Exception):
    """Another process has taken this step, or the job has been cancelled."""


def add(
    tournament: Tournament,
    kind: Job.Kind,
    items: Iterable[Any] = (None,),
    /,
    **arguments: object,
) -> None:
    """Queue a job, unless it has no items. Call it under the tournament's lock."""
    if listed := list(items):
        tournament.jobs.create(kind=kind, items=listed, total=len(listed), arguments=arguments)
        transaction.on_commit(partial(wakeups.nudge_task, SWEEP))


def is_pending(tournament: Tournament, *kinds: Job.Kind) -> bool:
    """Say whether the tournament has a job of one of these kinds that is still to run."""
    return tournament.jobs.filter(kind__in=kinds, due_at__isnull=False).exists()


def cancel(tournament: Tournament, *kinds: Job.Kind) -> None:
    """Remove a tournament's jobs of these kinds, or all of them if no kind is given."""
    tournament.jobs.filter(kind__in=kinds or Kind.values).delete()


def next_items(job: Job, count: int) -> list[Any]:
    """Return the items for a job's next step: `count` of them, or one if it has ever failed."""
    job.step_size = count if job.failures == 0 else 1
    return list(job.items[job.done : job.done + job.step_size])


@contextmanager
def step(job: Job) -> Iterator[None]:
    """Lock the tournament for the writes of a job's next step. Raises `Superseded`."""
    with transaction.atomic():
        locking = Tournament.objects.select_for_update(no_key=True).filter(pk=job.tournament_id)
        if (tournament := locking.first()) is None:
            raise Superseded
        job.tournament = tournament
        record_step(job)
        yield


def record_step(job: Job) -> None:
    """Count a step as done, in the transaction that does it. Raises `Superseded`."""
    unchanged = Job.objects.filter(pk=job.pk, done=job.done, failures=job.failures)
    if job.is_at_last_step:
        changed, _ = unchanged.delete()
    else:
        changed = unchanged.update(done=job.done + job.step_size, due_at=job.due_at, failure="")
    if not changed:
        raise Superseded
