"""`/metrics`, for Prometheus. It exists only while `SPYHOP_METRICS_TOKEN` is set."""

import contextlib
import errno
import hmac
import os
import shutil
import socket
from collections.abc import Iterator
from functools import cache
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse

from games.common.monitoring import gauges

_BUCKETS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_ROOM_NEEDED = 2**20


def record_move(seconds: float) -> None:
    """Add a move's time to the histogram, if metrics are on."""
    if settings.SPYHOP_METRICS_TOKEN:
        # The move is stored by now, and must be answered even if it cannot be counted.
        with contextlib.suppress(OSError):
            _move_seconds().observe(seconds)


def page(request: HttpRequest) -> HttpResponse:
    """Answer with the metrics, or 401 without the token, or 404 if no token is set."""
    if not settings.SPYHOP_METRICS_TOKEN:
        raise Http404
    given = request.headers.get("Authorization", "").encode()
    if not hmac.compare_digest(given, f"Bearer {settings.SPYHOP_METRICS_TOKEN}".encode()):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    with contextlib.suppress(OSError):
        _move_seconds()
    from prometheus_client import CollectorRegistry, generate_latest
    from prometheus_client.multiprocess import MultiProcessCollector

    registry: Any = CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    registry.register(_AppGauges())
    return HttpResponse(generate_latest(registry), "text/plain; version=0.0.4; charset=utf-8")


@cache
def _move_seconds() -> Any:
    # The web processes of one machine add up through files, in a folder named before the import.
    folder = settings.SPYHOP_HOME / "metrics" / socket.gethostname()
    folder.mkdir(parents=True, exist_ok=True)
    # The file is mapped into memory, where a write that finds no room kills the process.
    if shutil.disk_usage(folder).free < _ROOM_NEEDED:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
    from prometheus_client import Histogram

    about = "From a move's request to its answer."
    return Histogram("spyhop_move_seconds", about, buckets=_BUCKETS, registry=None)


class _AppGauges:
    """Collects the apps' gauges. They read the database, so every web process gives the same."""

    def collect(self) -> Iterator[Any]:
        from prometheus_client.core import GaugeMetricFamily

        for name, read in gauges:
            yield GaugeMetricFamily(name, read.__doc__ or name, read())
