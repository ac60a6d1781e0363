"""Running jobs: one step at a time in the worker, or to the end within a request."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Min, Q, QuerySet
from django.utils import timezone

from games.common.pacing import paced
from games.common.site_identity import site_name
from games.engine.refusals import Refusal
from games.tournaments.drawing.seatings import MAX_ENTRANTS
from games.tournaments.models import Job, Tournament
from games.tournaments.running import (
    announcing,
    deleting,
    drafts,
    entries,
    lifecycle,
    starting,
    tables,
)
from games.tournaments.running.announcing import alert_organiser
from games.tournaments.running.job_queue import Kind, Superseded

log = logging.getLogger(__name__)

RETRY_AFTER = timedelta(seconds=30)
# Workers leave a job alone for this long when a request or another worker is at it.
LEASE = timedelta(seconds=10)
# These compute for seconds before they write.
DRAWING = (Kind.DRAW, Kind.START, Kind.ADVANCE)
# Nobody is at the desk to see these fail.
_UNWATCHED: dict[str, str] = {
    Kind.START: "The tournament cannot start by itself.",
    Kind.ADVANCE: "The tournament cannot go on by itself.",
}
# As many matches as one round can have. A request leaves the rest of a league to the worker.
_MOST_FOR_A_REQUEST = MAX_ENTRANTS

_STEPS: dict[str, Callable[[Job], None]] = {
    Kind.INVITE: announcing.announce_entries,
    Kind.MAIL_TERMS: announcing.announce_terms,
    Kind.START: starting.start_as_job,
    Kind.DRAW: drafts.draw_as_job,
    Kind.SET_TABLES: tables.set_tables,
    Kind.GIVE_ACCOUNTS: entries.give_accounts,
    Kind.MAIL_ROUND: announcing.announce_round,
    Kind.START_MATCHES: tables.start_matches,
    Kind.NUDGE: tables.send_reminders,
    Kind.EXTEND: tables.extend_clocks,
    Kind.ADJUDICATE: tables.hand_to_stand_ins,
    Kind.APPLY_DEADLINES: tables.apply_deadlines,
    Kind.ADVANCE: lifecycle.advance_as_job,
    Kind.RANK: announcing.rank_entrants,
    Kind.MAIL_RANKS: announcing.announce_ranks,
    Kind.CALL_OFF: announcing.announce_call_off,
    Kind.DELETE: deleting.remove_rows,
}
# A long draw outlasts its lease, and must not take this process's other thread too.
_in_progress: set[int] = set()


def due_jobs(*, drawing: bool) -> list[int]:
    """Return the id of each tournament's next job, skipping those that wait to be retried."""
    firsts = _ready().order_by().values("tournament").annotate(first=Min("id")).values("first")
    due = Job.objects.filter(pk__in=firsts, due_at__lte=timezone.now())
    due = due.filter(kind__in=DRAWING) if drawing else due.exclude(kind__in=DRAWING)
    return [number for number in due.values_list("id", flat=True) if number not in _in_progress]


def run_step(number: int) -> None:
    """Run one step of a job. A failure is logged, and stored for the desk to show."""
    now = timezone.now()
    due = Job.objects.filter(pk=number, due_at__lte=now)
    if (job := due.select_related("tournament").first()) is None:
        return
    if job.kind in DRAWING and not due.update(due_at=now + LEASE, failure=""):
        return
    _in_progress.add(number)
    try:
        _do_step(job)
    except (OperationalError, InterfaceError):
        raise
    except Refusal:
        pass
    except Exception:
        log.exception("Job %s of tournament %s has failed.", job.kind, job.tournament_id)
    finally:
        _in_progress.discard(number)


def complete(tournament: Tournament) -> None:
    """Do a tournament's jobs now, for a request that answers with their result."""
    waiting = _ready().filter(tournament=tournament).exclude(kind__in=DRAWING)
    for job in paced(iter(waiting.select_related("tournament").first, None)):
        if job.kind == Kind.START_MATCHES and job.done >= _MOST_FOR_A_REQUEST:
            waiting.filter(pk=job.pk).update(due_at=timezone.now())
            return
        job.due_at = timezone.now() + LEASE
        _do_step(job)


def _ready() -> QuerySet[Job]:
    """The jobs that have not failed, and those whose time to be tried again has come."""
    return Job.objects.filter(Q(failure="") | Q(due_at__lte=timezone.now()))


def _do_step(job: Job) -> None:
    try:
        _STEPS[job.kind](job)
    except Superseded:
        pass
    except (OperationalError, InterfaceError):
        raise
    except Refusal as refusal:
        # A draw that is refused is the organiser's to ask for again.
        _record_failure(job, refusal.detail, retry=job.kind != Kind.DRAW)
        raise
    except Exception as error:
        why = f"{site_name()} met an unexpected error ({type(error).__name__})."
        why += " The host's log has more."
        _record_failure(job, why, retry=True)
        raise


@transaction.atomic
def _record_failure(job: Job, why: str, *, retry: bool) -> None:
    """Store why a step failed, and move its item to the back, so that the others still run."""
    done, [failed, *rest] = job.items[: job.done], job.items[job.done :]
    is_recorded = Job.objects.filter(pk=job.pk, done=job.done, failures=job.failures).update(
        items=[*done, *rest, failed],
        failures=job.failures + 1,
        failure=why,
        due_at=timezone.now() + RETRY_AFTER if retry else None,
    )
    if is_recorded and not job.failures and job.kind in _UNWATCHED:
        alert_organiser(job.tournament, _UNWATCHED[job.kind], f"{why} {site_name()} keeps trying.")
