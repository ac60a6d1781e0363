"""The roles of `spyhop run` that are not web: workers, the scheduler and the SMTP listener."""

import signal
import socket
import threading
import time
from collections.abc import Callable
from typing import Any

from celery import beat, bootsteps, signals

from config.celery import app
from config.operations.process_health import ProcessHealth

_POLL_SECONDS = 0.1


def worker(work: Callable[[], None], health: socket.socket | None) -> None:
    """Run a Celery worker. It is healthy while it is connected and its event loop runs."""
    status = ProcessHealth(health)

    class Heartbeat(bootsteps.StartStopStep):
        requires = ("celery.worker.consumer.tasks:Tasks",)
        repeating: Any = None

        def start(self, consumer: Any) -> None:
            status.beat()
            self.repeating = consumer.timer.call_repeatedly(1, status.beat)

        def stop(self, consumer: Any) -> None:
            if self.repeating:
                self.repeating.cancel()

    app.steps["consumer"].add(Heartbeat)
    work()


def scheduler(health: socket.socket | None) -> None:
    """Run Celery's scheduler. It is healthy while the broker takes its messages."""
    status = ProcessHealth(health)
    signals.after_task_publish.connect(lambda **_: status.beat(), weak=False)
    thread: Any = beat.EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
    thread.start()
    _until_stopped(thread)


def smtp(listening: socket.socket) -> None:
    """Receive mail. A sender that is cut off has had no acknowledgement, and sends it again."""
    from games.mail.inbound.smtp_listener import listen

    _until_stopped(listen(listening))


def _until_stopped(work: threading.Thread) -> None:
    asked: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _frame: asked.append(received))
    while not asked:
        if not work.is_alive():
            raise SystemExit(f"spyhop run: The {work.name} thread has ended.")
        time.sleep(_POLL_SECONDS)
