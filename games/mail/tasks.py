"""Mail's Celery tasks and its steps in the tick. Each is safe to lose, and safe to run twice."""

from celery import shared_task

from games.mail import periodic
from games.mail.inbound.handling import handle_waiting
from games.matches.clocks import tick


@shared_task(name="mail.read")
def read() -> None:
    """Act on mail that has just come, and answer it."""
    handle_waiting()
    periodic.deliver()


@shared_task(name="mail.fetch")
def fetch() -> None:
    periodic.fetch()
    periodic.deliver()


@tick.on_waking.register("Fetching mail")
def fetch_missed() -> bool:
    return periodic.fetch(wait=True)


@tick.before_clocks.register("Reading mail")
def read_waiting() -> None:
    handle_waiting()


@tick.after_clocks.register("Sending mail")
def send_due() -> None:
    periodic.send_queued()
