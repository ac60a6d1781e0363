"""Scheduling a Celery task. An app calls `schedule` from its `AppConfig.ready`."""

from enum import StrEnum

from celery import current_app


class Queue(StrEnum):
    """Celery's queues. Hosts start workers for these three by name, so do not add one."""

    BOTS = "bots"
    # Long computing: the expert bots, hints and analyses.
    EXPERTS = "experts"
    # Short tasks, which must never wait for a bot.
    CHORES = "chores"


def schedule(task: str, *, seconds: float, queue: Queue = Queue.CHORES) -> None:
    """Send a task to a queue at an interval. It uses that queue whoever else sends it, too.

    If an app's `due_work.py` names rows for it, it is sent only once a minute while there are none.
    The task is given by name, so that the scheduler and the web processes need not import it.
    """
    current_app.conf.task_routes[task] = {"queue": queue.value}
    current_app.conf.beat_schedule[task] = {
        "task": task,
        "schedule": seconds,
        "options": {"expires": 10 * seconds},
    }
