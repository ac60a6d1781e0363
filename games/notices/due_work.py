"""The changed matches of which the tick makes notices, and the notices that it releases."""

from games.common.due_work import NOW, register_due_work
from games.matches.models import Match, News
from games.notices.models import MatchNotice, TournamentNotice

register_due_work(
    "tick",
    Match.objects.filter(undispatched_since__isnull=False),
    News.objects.filter(follower__startswith="notices.", due_at__lte=NOW),
    MatchNotice.objects.filter(due_at__lte=NOW),
    TournamentNotice.objects.filter(due_at__lte=NOW),
)
