"""The Celery task that runs every app's clean-ups."""

from celery import shared_task

from games.common.housekeeping import run_housekeeping


@shared_task(name="housekeeping")
def housekeeping() -> None:
    run_housekeeping()
