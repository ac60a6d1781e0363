"""Mail's Celery tasks. Each is a nudge: safe to lose, and safe to run twice."""

from celery import shared_task

from games.mail import periodic
from games.mail.inbound.handling import handle_waiting


@shared_task(name="mail.read")
def read() -> None:
    """Act on mail that has just come, and answer it."""
    handle_waiting()
    periodic.deliver()


@shared_task(name="mail.fetch")
def fetch() -> None:
    periodic.fetch()
    periodic.deliver()
