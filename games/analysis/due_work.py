"""The hints, analyses and playtests that are waiting for a worker."""

from games.analysis.models import Analysis, Hint, Playtest
from games.common.due_work import NOW, register_due_work

register_due_work("analysis.hint", Hint.objects.filter(is_due=True))
register_due_work("analysis.analyse", Analysis.objects.filter(due_at__lte=NOW))
register_due_work("analysis.playtest", Playtest.objects.filter(due_at__lte=NOW))
