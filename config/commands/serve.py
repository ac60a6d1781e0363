"""Run the service: the web server, the bots, the scheduler and mail."""

import argparse
import contextlib
import os
import shlex
import signal
import sys
import time
from http.client import HTTPConnection, HTTPException

from config.server.ports import listen_on

_LOOK_SECONDS = 0.1
# With few cores, pages come sooner if the workers start after them.
_WEB_HEAD_START_SECONDS = 3
_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--host", default="127.0.0.1", help="address to listen on (127.0.0.1)")
    where.add_argument("--lan", action="store_true", help="serve the home network, with a QR code")
    parser.add_argument("--port", type=int, default=8000, help="port to listen on (8000)")
    parser.add_argument("--smtp-port", type=int, metavar="PORT", help="port to receive mail on")


def run(arguments: argparse.Namespace) -> int:
    from django.conf import settings
    from django.db import connection

    from config.environment.home import remember_address
    from config.operations.database import open_database
    from config.processes import supervisor
    from config.server import home_network

    # The web server would quietly share a port that is in use, so it is tried first.
    with listen_on("0.0.0.0" if arguments.lan else arguments.host.strip(), arguments.port) as probe:
        host, port = probe.getsockname()[:2]
        has_smtp = arguments.smtp_port is not None
        smtp = listen_on(host, arguments.smtp_port, "--smtp-port") if has_smtp else None
    local = _LOOPBACK.get(host, host)
    address = f"http://[{local}]:{port}" if ":" in local else f"http://{local}:{port}"
    if arguments.lan:
        address = f"http://{home_network.home_address()}:{port}"
        # So that links made in a browser on this machine work on the others.
        os.environ["SPYHOP_URL"] = settings.SPYHOP_URL or address
    open_database()
    remember_address(settings.SPYHOP_HOME, address)
    welcome: str | None = _welcome(settings.SPYHOP_URL or address, with_code=arguments.lan)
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
    children = [supervisor.SupervisedProcess("web", host, str(port), str(processes))]
    workers_by = time.monotonic() + _WEB_HEAD_START_SECONDS
    try:
        while not asked_to_stop:
            for child in children:
                child.revive()
            if welcome and _is_healthy(local, port):
                print(welcome)
                welcome = None
            if not children[1:] and (not welcome or time.monotonic() > workers_by):
                children += [
                    supervisor.SupervisedProcess("bots"),
                    supervisor.SupervisedProcess("chores"),
                ]
            time.sleep(_LOOK_SECONDS)
    finally:
        supervisor.stop(children)
    return 0


def _is_healthy(host: str, port: int) -> bool:
    with contextlib.closing(HTTPConnection(host, port, timeout=1)) as link:
        try:
            link.request("GET", "/healthz")
            return link.getresponse().status == 200
        except (OSError, HTTPException):
            return False


def _welcome(address: str, *, with_code: bool) -> str:
    from accounts.credentials import issue_sign_in_link
    from accounts.models import Player
    from accounts.players import has_admin
    from config.server.home_network import qr_code

    lines = [f"Spyhop is serving at {address}/ (Ctrl-C stops it).", f"API: {address}/api/v1/docs/"]
    if with_code:
        lines += ["Point a phone on this network at the code:", qr_code(f"{address}/")]
    if not has_admin():
        lines += ["To become this site's admin, open:", f"  {address}{issue_sign_in_link(None)}"]
    if not Player.objects.exists():
        home = os.environ.get("SPYHOP_HOME")
        where = f"SPYHOP_HOME={shlex.quote(home)} " if home and os.name != "nt" else ""
        lines += [
            "To get an API token, use Settings once signed in, or run this in another terminal:",
            f"  {where}{_this_command()} adduser ana --email ana@example.org",
        ]
    return "\n".join(lines)


def _this_command() -> str:
    script = sys.argv[0]
    return shlex.join([sys.executable, script] if script.endswith(".py") else [script])
