"""Deleting a tournament that has not begun."""

from django.db.models import Q

from games.engine.refusals import Conflict
from games.tournaments.models import Entrant, Job, Tournament
from games.tournaments.running import job_queue
from games.tournaments.running.job_queue import Kind
from games.tournaments.running.locking import locked

_ENTRANTS_A_STEP = 200


def delete(tournament: Tournament, why: str = "") -> None:
    """Hide a tournament, and queue jobs to tell its entrants and remove it.

    They are told `why`, if it was not the organiser who called it off. Raises `Conflict`.
    """
    with locked(tournament):
        if tournament.status != Tournament.Status.OPEN:
            raise Conflict("not_open", "The tournament has begun, so it cannot be deleted.")
        tournament.status = Tournament.Status.DELETED
        tournament.save(update_fields=["status"])
        job_queue.cancel(tournament)
        if tournament.announced_at:
            told = tournament.entrants.filter(Q(is_invited=True) | Q(is_confirmed=True), bot="")
            job_queue.add(tournament, Kind.CALL_OFF, told.values_list("id", flat=True), why=why)
        job_queue.add(
            tournament, Kind.DELETE, [*tournament.entrants.values_list("id", flat=True), None]
        )


def remove_rows(job: Job) -> None:
    """Job step: delete some entrants, and in the last step the tournament."""
    if job_queue.is_pending(job.tournament, Kind.CALL_OFF):
        raise Conflict("busy", "Its entrants have yet to be told.")
    numbers = job_queue.next_items(job, _ENTRANTS_A_STEP)
    with job_queue.step(job):
        Entrant.objects.filter(pk__in=numbers).delete()
        if job.is_at_last_step:
            Tournament.objects.filter(pk=job.tournament_id).delete()
