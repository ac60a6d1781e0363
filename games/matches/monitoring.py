"""Readiness checks and gauges for the clocks and the bots."""

from django.db.models import Min
from django.utils import timezone

from games.common.monitoring import gauges, readiness_checks, seconds_since
from games.matches.bots import scheduler
from games.matches.models import Match, Uptime
from games.matches.store import service_time

_LONGEST_SILENCE_MS = 15_000


@readiness_checks.register("clocks")
def check_clocks() -> str | None:
    # The heartbeat needs the scheduler, the broker, a worker and a database that takes writes.
    silence = service_time.silence()
    if silence is None or silence > _LONGEST_SILENCE_MS:
        return (
            "Clocks and mail are not running. "
            "Look at the scheduler, the chores worker, Redis and the free disk space."
        )
    return None


@readiness_checks.register("bots")
def check_bots() -> str | None:
    if stalled := scheduler.stalled_queues():
        return (
            f"Bots are not playing: nothing is taken from the {stalled[0]} queue. "
            "Look at the bots worker."
        )
    return None


@gauges.register("spyhop_oldest_due_bot_turn_seconds")
def oldest_due_bot_turn() -> float:
    """The longest that a bot's turn has waited."""
    due = Match.objects.filter(bot_due_at__isnull=False)
    return seconds_since(due.aggregate(at=Min("bot_due_at"))["at"])


@gauges.register("spyhop_heartbeat_age_seconds")
def heartbeat_age() -> float:
    """The time since the clocks last ran."""
    beat = Uptime.objects.values_list("seen_at", flat=True).first()
    return timezone.now().timestamp() - beat / 1000 if beat else 0
