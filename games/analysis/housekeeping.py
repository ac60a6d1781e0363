"""Clean-ups of old analyses, hints and playtests."""

from datetime import datetime

from games.analysis.models import Analysis, Hint, Playtest
from games.common.batches import delete_in_batches
from games.common.housekeeping import MONTH, clean_ups
from games.engine.contract.statuses import MatchStatus


@clean_ups.register("analyses")
def delete_analyses(now: datetime) -> None:
    delete_in_batches(Analysis.objects.filter(due_at=None, match__updated_at__lt=now - 3 * MONTH))


@clean_ups.register("hints")
def delete_hints(now: datetime) -> None:
    delete_in_batches(Hint.objects.exclude(match__status=MatchStatus.ACTIVE))


@clean_ups.register("playtests")
def delete_playtests(now: datetime) -> None:
    delete_in_batches(Playtest.objects.filter(created_at__lt=now - MONTH))
