"""A clock that tests move by hand, with the service awake or not."""

from datetime import UTC, datetime, timedelta

from django.db.models import F

from games.common.due_work import has_work
from games.matches.bots import turns
from games.matches.clocks.tick import heartbeat, tick
from games.matches.models import Match, Uptime
from games.matches.store import service_time

MINUTE, HOUR, DAY = 60, 3600, 86_400
# A Monday, at noon.
START = datetime(2027, 1, 4, 12, tzinfo=UTC)


def tick_if_due():
    """As the scheduler has it, so that a test fails if no `due_work.py` names the rows it needs."""
    heartbeat()
    if has_work("tick"):
        tick()


class Days:
    def __init__(self, traveller):
        self.traveller = traveller
        service_time.beat()

    def run(self):
        """What the workers would do now."""
        tick_if_due()
        for _ in range(200):
            due = Match.objects.filter(bot_due_at__isnull=False).values_list("id", flat=True)
            if not (match_ids := list(due)):
                break
            for match_id in match_ids:
                turns.play_due(match_id)
        tick_if_due()

    def skip(self, seconds):
        """Let time pass with the service awake, but with no sweep yet."""
        self.sleep(seconds)
        Uptime.objects.update(seen_at=F("seen_at") + round(seconds * 1000))

    def sleep(self, seconds):
        """Let time pass with the service switched off."""
        self.traveller.shift(timedelta(seconds=seconds))

    def wait(self, seconds):
        self.skip(seconds)
        self.run()
