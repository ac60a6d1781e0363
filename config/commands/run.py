"""Run one part of the service, for compose or another supervisor."""

import argparse

from games.engine.refusals import BadInput

ROLES = ("migrate", "web", "bots", "chores", "scheduler", "smtp")
MAX_PROCESSES = 64


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("role", choices=ROLES, metavar="ROLE", help=", ".join(ROLES))
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (127.0.0.1)")
    parser.add_argument(
        "--port", type=int, help="for web (8000) or smtp (2525); the others serve /healthz on it"
    )
    parser.add_argument("--processes", type=int, metavar="N", help="web processes (1)")


def run(arguments: argparse.Namespace) -> int:
    from django.db import connection

    from config.operations.database import open_database
    from config.processes import children, roles
    from config.server.ports import listen_on

    role, processes = arguments.role, arguments.processes
    if processes is not None and role != "web":
        raise BadInput(f"--processes is for web alone. Run {role} again to have more of it.")
    if processes is not None and not 1 <= processes <= MAX_PROCESSES:
        raise BadInput(f"--processes must be from 1 to {MAX_PROCESSES}, not {processes}.")
    port = {"web": 8000, "smtp": 2525}.get(role) if arguments.port is None else arguments.port
    listening = None if port is None else listen_on(arguments.host.strip(), port)
    open_database()
    connection.close()
    if role == "migrate":
        print("The database is up to date.")
    elif role == "web" and listening:
        # The web server would quietly share a port that is in use, so this one was only a trial.
        with listening:
            host, port = listening.getsockname()[:2]
        children.web(host, str(port), str(processes or 1))
    elif role == "smtp" and listening:
        roles.smtp(listening)
    elif role == "scheduler":
        roles.scheduler(listening)
    else:
        roles.worker(children.bots if role == "bots" else children.chores_alone, listening)
    return 0
