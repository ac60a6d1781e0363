"""The rows that the sweep of tournaments and ratings acts on."""

from games.common.due_work import NOW, register_due_work
from games.tournaments.jobs import scheduling
from games.tournaments.models import Job
from games.tournaments.ratings.follower import RATINGS
from games.tournaments.running.job_queue import SWEEP

register_due_work(
    SWEEP, Job.objects.filter(due_at__lte=NOW), *scheduling.due_work(), *RATINGS.due_work()
)
