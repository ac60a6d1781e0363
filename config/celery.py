"""The Celery app. A task only wakes a worker: the work that is due is kept in the database."""

import os
from functools import cache
from typing import Any

from celery import Celery, signals
from django.conf import settings
from kombu.transport import TRANSPORT_ALIASES

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
TRANSPORT_ALIASES["files"] = "config.processes.file_broker:Transport"
# With no worker, or one that is behind, the oldest messages beyond these are dropped.
MAX_QUEUED = 500


def _broker() -> dict[str, Any]:
    if settings.REDIS_URL:
        options = {"global_keyprefix": settings.REDIS_PREFIX, "socket_connect_timeout": 2}
    else:
        options = {"folder": str(settings.SPYHOP_HOME / "broker"), "max_queued": MAX_QUEUED}
    return {
        "broker_url": settings.REDIS_URL or "files://localhost",
        "broker_transport_options": options,
    }


@signals.after_task_publish.connect
def _trim_redis_queue(routing_key: str, **_: object) -> None:
    if settings.REDIS_URL:
        # kombu pushes new messages on the left.
        _redis().ltrim(settings.REDIS_PREFIX + routing_key, 0, MAX_QUEUED - 1)


@cache
def _redis() -> Any:
    from games.common.redis_client import redis_client

    return redis_client()


app = Celery("spyhop")
app.autodiscover_tasks(lambda: settings.SPYHOP_APPS)
app.task_cls = "config.operations.outages:OutageTolerantTask"
app.conf.update(
    **_broker(),
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_default_queue="chores",
    task_ignore_result=True,
    task_publish_retry=False,
    worker_cancel_long_running_tasks_on_connection_loss=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    # Celery would connect again for every task, and SQLite then reads its whole schema again.
    CELERY_DB_REUSE_MAX=1000 if "sqlite" in settings.DATABASES["default"]["ENGINE"] else None,
    # With a limit, a full worker looks for more only every two seconds.
    worker_prefetch_multiplier=0,
    beat_scheduler="config.processes.scheduler:Scheduler",
    # Each app adds to these two with `games.common.periodic.schedule`.
    beat_schedule={},
    task_routes={},
)
