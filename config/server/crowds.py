"""Running the same request once for everyone to whom its answer applies.

A view that leaves an `Audience` says which other callers may have its answer. Of the requests that
ask for the same thing at the same time, the first is run, and its audience is asked about the rest.
Those whom it leaves out go round again, so nobody is sent an answer on an earlier check's word.
"""

import asyncio
from collections.abc import Hashable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import cast

from config.server.wsgi_bridge import Environ, WsgiApplication, WsgiResponse, run
from games.common.request_meta import Caller


@dataclass(eq=False, slots=True)
class Listener:
    """A GET that may be run many times. `caller` is None unless it may share an answer."""

    environ: Environ
    caller: Caller | None
    # Requests for which this is equal differ only in who sent them.
    question: Hashable
    answer: asyncio.Future[WsgiResponse | None] = field(init=False)

    @property
    def crowd(self) -> Hashable:
        return self.question if self.caller else self


class Crowds:
    """The listeners that wait for their requests to be run."""

    def __init__(self, django: WsgiApplication, threads: Executor) -> None:
        self._django, self._threads = django, threads
        self._queues: dict[Hashable, list[Listener]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def answer(self, crowd: Hashable, listeners: Iterable[Listener]) -> None:
        """Give each listener its `answer`, from a run that has yet to begin."""
        if crowd not in self._queues:
            self._queues[crowd] = []
            self._tasks.add(task := asyncio.create_task(self._work_through(crowd)))
            task.add_done_callback(self._tasks.discard)
        self._queues[crowd] += listeners

    async def _work_through(self, crowd: Hashable) -> None:
        # One run at a time, so that a crowd leaves the other threads to the players.
        while listeners := _still_waiting(self._queues[crowd]):
            self._queues[crowd] = []
            try:
                self._queues[crowd][:0] = await self._answer_some(*listeners)
            # The fault may lie in the one request that was run, so the others go round again.
            except Exception as error:
                first, *others = listeners
                if not first.answer.done():
                    first.answer.set_exception(error)
                self._queues[crowd][:0] = others
        del self._queues[crowd]

    async def _answer_some(self, first: Listener, *others: Listener) -> list[Listener]:
        """Answer the first listener, and all who may share that. Return the rest."""
        reply, included = await asyncio.get_running_loop().run_in_executor(
            self._threads, self._run, first.environ, others
        )
        first.caller = reply.audience and reply.audience.caller
        for listener in _still_waiting([first, *(one for one in others if one.caller in included)]):
            listener.answer.set_result(reply)
        return _still_waiting(others)

    def _run(
        self, environ: Environ, others: tuple[Listener, ...]
    ) -> tuple[WsgiResponse, set[Caller]]:
        reply = run(self._django, environ, b"")
        if not (reply.audience and others):
            return reply, set()
        # After the view's reading, so that whoever was shut out before a move never hears of it.
        return reply, reply.audience.among([cast(Caller, one.caller) for one in others])


def _still_waiting(listeners: Iterable[Listener]) -> list[Listener]:
    return [listener for listener in listeners if not listener.answer.done()]
