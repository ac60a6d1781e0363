"""Handling a database or broker that is down, restarted or out of room."""

import logging
import select
import sys
from typing import Any

from celery import Task
from django.db import InterfaceError, OperationalError, connections
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from games.common.failures import tolerating_outages

log = logging.getLogger(__name__)


class OutageTolerantTask(Task):  # type: ignore[type-arg]
    """Base task: in an outage it logs one line and ends, since a sweep will repeat it."""

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        with tolerating_outages(self.name):
            return self.run(*arguments, **named)
        return None


def drop_dead_connection(**_: object) -> None:
    """Close a connection that PostgreSQL has dropped, so that the next request does not fail.

    An idle connection has nothing to read unless the server has hung up. Django's own check would
    cost every request a query.
    """
    database = connections["default"]
    link = database.connection
    if database.vendor != "postgresql" or link is None or database.in_atomic_block:
        return
    if link.closed or _is_readable(link.fileno()):
        database.close()


def _is_readable(descriptor: int) -> bool:
    if sys.platform == "win32":
        return bool(select.select([descriptor], [], [], 0)[0])
    # `select` fails on descriptors above 1,023, which a process with many streams has.
    watcher = select.poll()
    watcher.register(descriptor, select.POLLIN)
    return bool(watcher.poll(0))


def answer_fault(request: HttpRequest) -> HttpResponse:
    """The view for an uncaught error. An outage is a 503 that says why, and any other a 500."""
    from games.common.api.errors import our_fault, outage

    error = sys.exception()
    if not isinstance(error, OperationalError | InterfaceError):
        return our_fault(request)
    body = outage(error)
    log.error("A request was refused. %s", body["detail"])
    response: Any = JsonResponse(body, status=503)
    if "text/html" in request.headers.get("Accept", ""):
        # Made without the request, whose player and messages are in the database.
        response = HttpResponse(render_to_string("web/error.html", body), status=503)
    response["Retry-After"] = 1
    # Or Django would add a traceback for every request of the outage.
    response._has_been_logged = True
    return response  # type: ignore[no-any-return]
