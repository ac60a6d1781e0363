"""The rows that the clocks and the bots' sweep act on."""

from games.common.due_work import NOW, register_due_work
from games.matches.models import Match
from games.matches.store.service_time import SERVICE_NOW

register_due_work("tick", Match.objects.filter(clock_due__lte=SERVICE_NOW))
register_due_work("matches.sweep", Match.objects.filter(bot_due_at__lte=NOW))
