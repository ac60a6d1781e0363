"""Tournaments that repeat.

Only the latest event of a series has `repeat` set. One transaction makes the next and hands that
on, so the next is made exactly once.
"""

from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.common.due_work import Time
from games.engine.refusals import Conflict, Forbidden, OverLimit, Refusal
from games.tournaments.models import Tournament
from games.tournaments.reading import selectors
from games.tournaments.running import club_channel, copying, entries, lifecycle, recurrence
from games.tournaments.running.announcing import alert_organiser
from games.tournaments.running.audit_trail import log_action

Repeat = Tournament.Repeat
MOST_UNATTENDED = 3


def due_to_repeat(now: Time | None = None) -> QuerySet[Tournament]:
    """Return the tournaments whose series is due to make its next event."""
    has_started = Q(repeat=Repeat.ON_START) & ~Q(status=Tournament.Status.OPEN)
    # One that fills early waits for its date, or the series would run ahead of the calendar.
    is_time = Q(starts_at__lte=now or timezone.now(), announced_at__isnull=False)
    return selectors.existing().exclude(repeat=Repeat.NEVER).filter(has_started | is_time)


def continue_series(tournament: Tournament) -> None:
    """Make and announce the next event if it is due, or else stop the series and say why."""
    with transaction.atomic():
        # Not `locked`: a quick event can be over before the next is due. They are locked from
        # the earliest on, as `stop` locks them, so that the two cannot deadlock.
        so_far = Tournament.objects.filter(Q(pk=tournament.pk) | Q(latest_in_series=tournament))
        list(so_far.select_for_update(no_key=True).order_by("id").values_list("id"))
        due = due_to_repeat().filter(pk=tournament.pk)
        if (latest := due.first()) is None:
            return
        try:
            with transaction.atomic():
                following = _make_next(latest)
        except Refusal as refusal:
            again = "To start it again, copy this tournament and set Repeat."
            alert_organiser(latest, "The series has stopped.", f"{refusal.detail} {again}")
        else:
            so_far.update(latest_in_series=following)
            log_action(latest, None, "Announced the next tournament of the series.")
        due.update(repeat=Repeat.NEVER)


def stop(tournament: Tournament, by: Player) -> Tournament:
    """Stop the series that a tournament is in, and return its last event. Raises `Conflict`."""
    with transaction.atomic():
        rows = selectors.existing().select_for_update(no_key=True)
        latest = rows.filter(pk=tournament.pk).first()
        while latest and latest.latest_in_series_id:
            latest = rows.filter(pk=latest.latest_in_series_id).first()
        if not (latest and latest.repeat):
            raise Conflict("not_repeating", "The series has stopped already.")
        latest.repeat = Repeat.NEVER
        latest.save(update_fields=["repeat"])
        log_action(latest, by, "Stopped the series.")
        return latest


def _make_next(latest: Tournament) -> Tournament:
    has_people = latest.entrants.filter(bot="", is_confirmed=True, is_withdrawn=False).exists()
    unattended = 0 if has_people else latest.unattended + 1
    if unattended >= MOST_UNATTENDED:
        why = f"Nobody entered or confirmed for {MOST_UNATTENDED} tournaments in a row."
        raise Conflict("abandoned", why)
    try:
        selectors.check_may_create(latest.organiser)
    except Forbidden as error:
        raise Conflict(error.code, f"{latest.organiser} is no longer an organiser.") from error
    except OverLimit as error:
        raise Conflict(error.code, f"{error.detail} Finish some of them.") from error
    first = latest.series_start or latest.starts_at or latest.created_at
    following = Tournament.objects.create(
        **copying.settings_of(latest) | _next_times(latest, first) | {"repeat": latest.repeat},
        organiser=latest.organiser,
        series_start=first,
        unattended=unattended,
    )
    club_channel.share_channel(latest, following)
    log_action(following, None, "Set the tournament up, as the next of its series.")
    # Where sign-ups are open, people choose each event for themselves.
    kept = [one for one in copying.entrants_of(latest) if one.bot or not latest.open_signups]
    entries.enter(following, kept, None)
    lifecycle.announce(following, None)
    return following


def _next_times(latest: Tournament, first: datetime) -> dict[str, datetime | None]:
    if latest.starts_at is None:
        return {}
    zone, opens = latest.time_zone, latest.signups_open_at
    # Dates that went by while the service was down are skipped.
    start = recurrence.next_start(first, latest.repeat, zone, after=timezone.now())
    opens = opens and recurrence.moved_with(opens, latest.starts_at, start, zone)
    return {"starts_at": start, "signups_open_at": opens}
