"""The processes that `spyhop serve` starts: `python -m config.processes.children ROLE ...`."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

from config.processes import stop_pipe
from config.processes.roles import Role

STOP_SECONDS = 2


def web(host: str, port: str, processes: str) -> None:
    """Serve HTTP."""
    from granian.constants import HTTPModes, Interfaces
    from granian.log import LogLevels

    from config.server.web_server import WebServer

    server = WebServer(
        "config.asgi:application",
        address=host,
        port=int(port),
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        websockets=False,
        workers=int(processes),
        # This bounds open connections, and most of ours only wait.
        backpressure=10_000,
        respawn_failed_workers=True,
        workers_kill_timeout=STOP_SECONDS,
        log_level=LogLevels.error,
    )
    server.serve(target_loader=partial(_load_application, server.stopping), wrap_loader=False)


def bots() -> None:
    """Play bots' turns, and do the experts' longer work beside them."""
    _work("bots", "experts")


def chores() -> None:
    """Run the scheduler and the short tasks, which a thinking bot must never hold up."""
    import django
    from celery.beat import EmbeddedService

    from config.celery import app

    django.setup()
    # As a thread, since Celery refuses `worker --beat` on Windows.
    scheduler: Any = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
    scheduler.start()
    # With no sweep a match could stall, so end the process and let `serve` start another.
    _stop_after(scheduler.join, gently=False, status=1)
    _work("chores")


def _work(*queues: str) -> None:
    from celery.exceptions import SecurityWarning
    from celery.signals import worker_ready

    from config.celery import app

    # Django's checks would load every page and route into a process that serves none.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    # Celery warns root about pickled messages, and we accept only JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    worker_ready.connect(_make_shutdown_quiet)
    # A full collection of all that was imported would pause a write transaction for 200 ms.
    worker_ready.connect(lambda **_: gc.freeze(), weak=False)
    # Ctrl-C reaches every process in the terminal, and is for `serve` to act on.
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        worker_ready.connect(lambda **_: signal.signal(signal.SIGINT, signal.SIG_IGN), weak=False)
    # Not through Celery's command line, whose shell and colours take 20 MB.
    app.Worker(
        hostname=f"celery@{queues[0]}",
        queues=list(queues),
        pool_cls="config.processes.worker_pool:Pool",
        loglevel="WARNING",
        quiet=True,
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    ).start()


def _make_shutdown_quiet(**_: object) -> None:
    """Keep Celery's warm shutdown, but not the banner that it prints even with `quiet`."""
    from celery.worker import state

    signal.signal(signal.SIGTERM, lambda *_: setattr(state, "should_stop", 0))


def chores_alone() -> None:
    """Run the short tasks, for a scheduler that is elsewhere."""
    _work("chores")


def _load_application(stopping: Any) -> Any:
    if server := multiprocessing.parent_process():
        _stop_after(server.join, gently=False)
    from config.asgi import application
    from config.server.web_server import release_holds_on

    release_holds_on(stopping)
    return application


def _stop_after(ends: Callable[[], object], *, gently: bool, status: int = 0) -> None:
    """Stop this process once `ends` returns, so that no orphan keeps the port."""

    def watch() -> None:
        ends()
        if gently:
            if os.name == "nt":
                signal.raise_signal(signal.SIGTERM)  # there, os.kill would skip the handlers
            else:
                os.kill(os.getpid(), signal.SIGTERM)
            time.sleep(STOP_SECONDS + 1)
        os._exit(status)

    threading.Thread(target=watch, name="parent-watch", daemon=True).start()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    role, arguments = Role(sys.argv[1]), sys.argv[2:]
    roles: dict[Role, Callable[..., None]] = {Role.WEB: web, Role.BOTS: bots, Role.CHORES: chores}
    # A gentle stop lets requests be answered, and a mail being sent be recorded as sent.
    _stop_after(stop_pipe.wait_until_closed, gently=role is not Role.BOTS)
    roles[role](*arguments)
