"""Tournaments that announce and start themselves, at a set time or when they are full."""

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from games.common.due_work import Time
from games.engine.words.english import counted
from games.tournaments.models import Entrant, Job, Tournament
from games.tournaments.running import deleting, drafts, editing, job_queue, lifecycle, series
from games.tournaments.running.announcing import alert_organiser
from games.tournaments.running.job_queue import Kind
from games.tournaments.running.locking import locked


def due_to_announce(now: Time | None = None) -> QuerySet[Tournament]:
    """Return the tournaments that players cannot see, though their sign-ups should be open."""
    hidden = _not_begun().filter(announced_at=None, organiser__is_active=True)
    now = now or timezone.now()
    return hidden.filter(open_signups=True, signups_open_at__lte=now).exclude(starts_at__lte=now)


def announce_if_due(tournament: Tournament) -> None:
    """Announce a tournament whose sign-ups have opened. Raises a `Refusal`."""
    with locked(tournament):
        if not due_to_announce().filter(pk=tournament.pk).exists():
            return
        if tournament.organiser.can_organise:
            lifecycle.announce(tournament, None)
        else:
            _not_begun().filter(pk=tournament.pk).update(signups_open_at=None)
            why = f"{tournament.organiser} is no longer an organiser."
            alert_organiser(tournament, "The tournament was not announced.", why)


def due_to_start(now: Time | None = None) -> QuerySet[Tournament]:
    """Return the tournaments whose start time has come, and those that start now they are full."""
    entered = Entrant.objects.filter(tournament=OuterRef("pk"), is_withdrawn=False)
    taken = entered.order_by().values("tournament").annotate(count=Count("id")).values("count")
    is_full = Q(starts_when_full=True, announced_at__isnull=False, places__lte=F("taken"))
    counting = _not_begun().alias(taken=Subquery(taken))
    return counting.filter(Q(starts_at__lte=now or timezone.now()) | is_full)


def start_as_job(job: Job) -> None:
    """Job step: draw and publish the first round, unless the start is no longer due."""
    tournament = job.tournament
    is_due = due_to_start().filter(pk=tournament.pk).exists
    # First, so that a series outlives an event that is called off.
    series.continue_series(tournament)
    with locked(tournament):
        if is_due() and (why := _why_not(tournament)):
            _miss_the_start(tournament, why)
    if is_due():
        drafts.draw(tournament, None, again=False)
    with job_queue.step(job):
        # If someone has entered or left since the draw, the next sweep queues this again.
        if is_due() and (waiting := drafts.drafts_of(tournament)) and not waiting[0].is_stale:
            lifecycle.publish(waiting[0], None)


def _not_begun() -> QuerySet[Tournament]:
    return Tournament.objects.filter(status=Tournament.Status.OPEN)


def _why_not(tournament: Tournament) -> str | None:
    if tournament.announced_at is None:
        return "It had not been announced."
    fewest = min(tournament.title.seat_counts)
    if (entered := tournament.entrants.filter(is_withdrawn=False).count()) < fewest:
        return f"It had {counted(entered, 'entrant')}, and needs {fewest}."
    return None


def _miss_the_start(tournament: Tournament, why: str) -> None:
    """Call off an event of a series. Any other loses its start time, and waits."""
    if tournament.announced_at and tournament.is_in_series:
        alert_organiser(tournament, "The tournament is called off.", why, has_desk=False)
        deleting.delete(tournament, why=f"It could not start. {why}")
        return
    tournament.starts_at, tournament.repeat = None, Tournament.Repeat.NEVER
    tournament.signups_open_at = None
    tournament.save(update_fields=["starts_at", "signups_open_at", "repeat"])
    headline = "The tournament did not start at its start time."
    alert_organiser(tournament, headline, f"{why} Set a new start time, or start it yourself.")
    told = editing.to_be_told(tournament).exclude(player=tournament.organiser_id)
    if tournament.announced_at:
        lines = [f"{why} Your entry stands, and we will write when it has a new time or begins."]
        numbers = told.values_list("id", flat=True)
        job_queue.add(tournament, Kind.MAIL_TERMS, numbers, headline=headline, lines=lines)
