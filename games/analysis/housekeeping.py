"""Clean-ups of old analyses and hints."""

from datetime import datetime

from games.analysis.models import Analysis, Hint
from games.common.batches import delete_in_batches
from games.common.housekeeping import MONTH, clean_ups
from games.engine.contract.statuses import MatchStatus


@clean_ups.register("analyses")
def delete_analyses(now: datetime) -> None:
    delete_in_batches(Analysis.objects.filter(due_at=None, match__updated_at__lt=now - 3 * MONTH))


@clean_ups.register("hints")
def delete_hints(now: datetime) -> None:
    delete_in_batches(Hint.objects.exclude(match__status=MatchStatus.ACTIVE))
