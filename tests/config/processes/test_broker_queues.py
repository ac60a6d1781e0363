import os

import pytest
from celery import current_app

from config import celery


@pytest.mark.may_store
def test_a_queue_that_no_worker_reads_stays_bounded_on_either_broker():
    queue = f"unread-{os.getpid()}"
    with current_app.connection_for_write() as broker:
        for _ in range(celery.MAX_QUEUED + 5):
            current_app.send_task("matches.sweep", queue=queue, connection=broker)

        assert broker.default_channel._size(queue) == celery.MAX_QUEUED
        broker.default_channel.queue_delete(queue)
