"""A Celery pool with threads set aside for each queue, so that one process can serve several."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery.concurrency.base import apply_target
from celery.concurrency.thread import ApplyResult, TaskPool  # type: ignore[attr-defined]

from games.common.periodic import Queue

# A thread starts only when it is needed. The bots' scheduler limits how many of them play, and the
# rest let a hint, an analysis, and a task that finds nothing to do, run at once.
THREADS = {
    Queue.BOTS: 10,
    Queue.EXPERTS: 10,
    # Mail can hold three and tournaments four, and the clocks must still get one.
    Queue.CHORES: 10,
}


class Pool(TaskPool):
    """Runs each task on the threads of the queue that it came from."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._threads = {queue: ThreadPoolExecutor(count) for queue, count in THREADS.items()}

    def on_apply(
        self,
        target: Any,
        args: Any = None,
        kwargs: Any = None,
        callback: Any = None,
        accept_callback: Any = None,
        **_: Any,
    ) -> Any:
        _task, _id, request, *_rest = args
        threads = self._threads[request["delivery_info"]["routing_key"]]
        return ApplyResult(
            threads.submit(apply_target, target, args, kwargs, callback, accept_callback)
        )

    def on_stop(self) -> None:
        for threads in self._threads.values():
            threads.shutdown(cancel_futures=True)
        super().on_stop()
