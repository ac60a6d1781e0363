"""Answering the requests that come to one route together, with shared reads and one commit.

Most of a statement's cost is the same for one request as for many. A request that comes alone is
run at once. After a batch of several, the next waits a moment for as many to come again.
"""

import asyncio
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any

from django.db import close_old_connections

from config.operations.outages import drop_dead_connection
from config.server.api_middleware import headers_added_to_success
from config.server.wsgi_bridge import WsgiApplication, WsgiResponse, encode_headers, run
from games.common.api.rate_headers import rate_headers
from games.common.batching import BatchSteps, RawAnswer, RawRequest
from games.common.failures import isolated
from games.common.limits import already_counted, noting_rates

MAX_BATCH = 32
# The longest that a batch waits to fill, from the end of the last.
GATHER_SECONDS = 0.004
# After this long, another thread takes over the rest of a batch from the request that is slow.
PATIENCE_SECONDS = 0.05


@dataclass
class _Job:
    """A request, and what each step has made of it so far."""

    request: RawRequest
    headers: dict[str, str]
    done: asyncio.Future[None]
    rates_left: dict[str, int] = field(default_factory=dict)
    read: Any = None
    decided: Any = None
    answer: RawAnswer | None = None


class Batcher:
    """Runs one route's batches one at a time. While one is slow, others use the shared threads."""

    def __init__(
        self, steps: BatchSteps[Any, Any], django: WsgiApplication, threads: Executor
    ) -> None:
        self._steps, self._django, self._threads = steps, django, threads
        # One thread and its database connection stay in the processor's caches. Several would not.
        self._own_thread = ThreadPoolExecutor(1, thread_name_prefix="batch")
        self._headers_for = lru_cache(headers_added_to_success)
        # A job passes through these in order, and any thread may take it from any of them.
        self._to_read: deque[_Job] = deque()
        self._to_decide: deque[_Job] = deque()
        self._to_commit: deque[_Job] = deque()
        self._running: set[asyncio.Future[list[_Job]]] = set()
        # The batch that new requests wait behind. A slow one runs on, but loses this place.
        self._newest: asyncio.Future[list[_Job]] | None = None
        self._timer: asyncio.TimerHandle | None = None
        # So many requests start the next batch at once. Fewer wait for the timer.
        self._expected = 1

    async def answer(self, request: RawRequest) -> WsgiResponse:
        """Answer a request in the next batch, or through Django if that turns it down."""
        loop, meta = asyncio.get_running_loop(), request.meta
        headers = self._headers_for(meta["wsgi.url_scheme"], meta.get("HTTP_ORIGIN"))
        job = _Job(request, headers or {}, loop.create_future())
        if headers is not None:
            self._to_read.append(job)
            if self._newest is None and len(self._to_read) >= self._expected:
                self._start_next()
            await job.done
        if job.answer is None:
            return await loop.run_in_executor(self._threads, self._through_django, job)
        headers = job.answer.headers | job.headers | rate_headers(job.rates_left)
        return WsgiResponse(job.answer.status, encode_headers(headers.items()), job.answer.body)

    def _through_django(self, job: _Job) -> WsgiResponse:
        with already_counted() if job.rates_left else nullcontext():
            return run(self._django, job.request.meta, job.request.body)

    def _start_next(self) -> None:
        """Give a thread whatever is waiting, including what a slow batch has yet to reach."""
        self._newest, self._expected = None, 1
        if self._to_read or self._to_decide or self._to_commit:
            loop = asyncio.get_running_loop()
            threads = self._threads if self._running else self._own_thread
            self._newest = loop.run_in_executor(threads, self._run_batch)
            self._newest.add_done_callback(self._finish)
            self._running.add(self._newest)
        if self._running:
            self._start_next_within(PATIENCE_SECONDS)

    def _start_next_within(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._start_next)

    def _finish(self, batch: asyncio.Future[list[_Job]]) -> None:
        self._running.remove(batch)
        for job in (jobs := batch.result()):
            if not job.done.cancelled():
                job.done.set_result(None)
        if batch is self._newest:
            self._newest, self._expected = None, min(MAX_BATCH, len(jobs) + len(self._to_read))
            is_full = len(self._to_read) >= self._expected
            self._start_next_within(0 if is_full else GATHER_SECONDS)

    def _run_batch(self) -> list[_Job]:
        """Take jobs through the steps, and return those that this thread has finished with."""
        unread = self._read(list(islice(_taken_from(self._to_read), MAX_BATCH)))
        for job in _taken_from(self._to_decide):
            with isolated("A request of a batch"), noting_rates(job.rates_left):
                job.decided = self._steps.decide(job.request, job.read)
            self._to_commit.append(job)
        jobs = list(_taken_from(self._to_commit))
        self._commit([job for job in jobs if job.decided is not None])
        # Django does this at the end of each request.
        with isolated("Checking the connection"):
            close_old_connections()
        return unread + jobs

    def _read(self, jobs: list[_Job]) -> list[_Job]:
        """Pass jobs on to be decided, or return them if they cannot be read."""
        with isolated("Reading a batch"):
            drop_dead_connection()
            for job, read in zip(jobs, self._steps.read([j.request for j in jobs]), strict=True):
                job.read = read
            self._to_decide.extend(jobs)
            return []
        return jobs

    def _commit(self, jobs: list[_Job]) -> None:
        with isolated("Committing a batch"):
            answers = self._steps.commit([job.decided for job in jobs])
            for job, answer in zip(jobs, answers, strict=True):
                job.answer = answer


def _taken_from(jobs: deque[_Job]) -> Iterator[_Job]:
    while True:
        try:
            yield jobs.popleft()
        except IndexError:
            return
