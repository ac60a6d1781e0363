"""Celery tasks for hints and analyses. Each is safe to lose, and safe to run twice."""

from celery import shared_task

from games.analysis import analyses, hints


@shared_task(name="analysis.analyse")
def analyse() -> None:
    analyses.analyse_due()


@shared_task(name="analysis.hint")
def hint() -> None:
    hints.answer_due()
