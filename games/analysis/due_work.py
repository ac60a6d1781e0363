"""The hints, analyses and playtests that are waiting for a worker."""

from games.analysis.models import Analysis, Hint, Playtest
from games.common.due_work import NOW, run_for

run_for("analysis.hint", Hint.objects.filter(is_due=True))
run_for("analysis.analyse", Analysis.objects.filter(due_at__lte=NOW))
run_for("analysis.playtest", Playtest.objects.filter(due_at__lte=NOW))
