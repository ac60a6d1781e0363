"""Tasks of the experts' queue. Each does whatever is due, so it is safe to lose or repeat."""

from celery import shared_task

from games.analysis import analyses, hints


@shared_task(name="analysis.analyse")
def analyse() -> None:
    analyses.analyse_due()


@shared_task(name="analysis.hint")
def hint() -> None:
    hints.answer_due()
