"""The jobs that every page of the desk shows."""

from typing import TypedDict

from games.tournaments.models import Job, Tournament


class ProgressContext(TypedDict):
    jobs: list[Job]
    is_pending: bool
    is_drawing: bool
    is_setting_tables: bool


def progress(tournament: Tournament) -> ProgressContext:
    """Describe the jobs that are under way or have failed, which every page shows."""
    jobs = list(tournament.jobs.defer("items"))
    under_way = {job.kind for job in jobs if job.due_at and not job.failure}
    return ProgressContext(
        jobs=jobs,
        is_pending=any(job.due_at for job in jobs),
        is_drawing=Job.Kind.DRAW in under_way,
        is_setting_tables=any(job.kind == Job.Kind.SET_TABLES for job in jobs),
    )
