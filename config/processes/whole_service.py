"""Running the whole service on one machine, for `spyhop serve` and `spyhop dev`."""

import contextlib
import os
import signal
import time
from collections.abc import Callable
from http.client import HTTPConnection, HTTPException

from django.conf import settings
from django.db import connection

from config.environment.home import remember_address
from config.processes import supervisor
from config.processes.roles import Role
from config.processes.supervisor import SupervisedProcess
from config.server import home_network
from config.server.ports import listen_on
from games.common.database import open_database

_STARTING_POLL_SECONDS, _POLL_SECONDS = 0.1, 0.5
# With few cores, pages come sooner if the workers start after them.
_WEB_HEAD_START_SECONDS = 3
_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def serve(
    host: str,
    port: int,
    smtp_port: int | None,
    *,
    is_lan: bool = False,
    should_restart: Callable[[], bool] = lambda: False,
) -> None:
    """Run the web server and the workers until a signal says stop. Raises `BadInput`.

    Whenever `should_restart` returns True, they are all stopped and started again.
    """
    # The web server would quietly share a port that is in use, so it is tried first.
    with listen_on(host, port) as probe:
        host, port = probe.getsockname()[:2]
        smtp = None if smtp_port is None else listen_on(host, smtp_port, "--smtp-port")
    local = _LOOPBACK.get(host, host)
    address = f"http://[{local}]:{port}" if ":" in local else f"http://{local}:{port}"
    if is_lan:
        address = f"http://{home_network.home_address()}:{port}"
        # So that links made in a browser on this machine work on the others.
        os.environ["SPYHOP_URL"] = settings.SPYHOP_URL or address
    open_database()
    remember_address(settings.SPYHOP_HOME, address)
    welcome = _welcome(settings.SPYHOP_URL or address, with_code=is_lan)
    if smtp:
        from games.mail.inbound.smtp_listener import listen

        listen(smtp)
        print(f"Mail to {settings.SPYHOP_REPLY_TO} is received on port {smtp.getsockname()[1]}.")
    # SQLite has one writer at a time, so a second web process would only queue behind the first.
    processes = 1 if connection.vendor == "sqlite" or os.name == "nt" else 2
    connection.close()

    asked_to_stop: list[int] = []
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda received, _frame: asked_to_stop.append(received))
    while not asked_to_stop:
        _supervise(host, port, processes, welcome, lambda: bool(asked_to_stop) or should_restart())
        welcome = "Spyhop is serving again."


def _supervise(
    host: str, port: int, processes: int, welcome: str, is_done: Callable[[], bool]
) -> None:
    """Keep the child processes running until `is_done`. Print `welcome` once pages are served."""
    children = [SupervisedProcess(Role.WEB, host, str(port), str(processes))]
    workers_by, is_up = time.monotonic() + _WEB_HEAD_START_SECONDS, False
    try:
        while not is_done():
            for child in children:
                child.restart_if_dead()
            if not is_up and (is_up := _is_healthy(_LOOPBACK.get(host, host), port)):
                print(welcome)
            if not children[1:] and (is_up or time.monotonic() > workers_by):
                children += [SupervisedProcess(Role.BOTS), SupervisedProcess(Role.CHORES)]
            time.sleep(_POLL_SECONDS if is_up else _STARTING_POLL_SECONDS)
    finally:
        supervisor.stop(children)


def _is_healthy(host: str, port: int) -> bool:
    with contextlib.closing(HTTPConnection(host, port, timeout=1)) as link:
        try:
            link.request("GET", "/healthz")
            return link.getresponse().status == 200
        except (OSError, HTTPException):
            return False


def _welcome(address: str, *, with_code: bool) -> str:
    from accounts.first_steps import first_steps

    lines = [f"Spyhop is serving at {address}/ (Ctrl-C stops it).", f"API: {address}/api/v1/docs/"]
    if with_code:
        lines += ["Point a phone on this network at the code:", home_network.qr_code(f"{address}/")]
    return "\n".join([*lines, *first_steps(address)])
