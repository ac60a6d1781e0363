"""Celery tasks for hints, analyses and playtests. Each is safe to lose, and to run twice."""

from celery import shared_task

from games.analysis import analyses, hints, playtests
from games.matches.live import wakeups


@shared_task(name="analysis.analyse")
def analyse() -> None:
    analyses.analyse_due()


@shared_task(name="analysis.hint")
def hint() -> None:
    hints.answer_due()


@shared_task(name="analysis.playtest")
def playtest() -> None:
    # One stint a task, so that a worker which is stopping need not wait for the rest.
    if playtests.play_due():
        wakeups.nudge_task("analysis.playtest")
