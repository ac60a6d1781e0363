"""`spyhop run`."""

import argparse

from config.processes.roles import Role
from games.common.commands import SpyhopCommand
from games.engine.refusals import BadInput

_DEFAULT_PORTS = {Role.WEB: 8000, Role.SMTP: 2525}
MAX_PROCESSES = 64


class Command(SpyhopCommand):
    help = "Run one part of the service, for compose or another supervisor."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        names = [role.value for role in Role]
        parser.add_argument("role", choices=names, metavar="ROLE", help=", ".join(names))
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on (127.0.0.1)")
        parser.add_argument(
            "--port",
            type=int,
            help="for web (8000) or smtp (2525); the others serve /healthz on it",
        )
        parser.add_argument("--processes", type=int, metavar="N", help="web processes (1)")

    def run(self, arguments: argparse.Namespace) -> int:
        from django.db import connection

        from config.processes import children, standalone
        from config.server.ports import listen_on
        from games.common.database import open_database

        role, processes = Role(arguments.role), arguments.processes
        if processes is not None and role is not Role.WEB:
            raise BadInput(f"--processes is for web alone. Run {role} again to have more of it.")
        if processes is not None and not 1 <= processes <= MAX_PROCESSES:
            raise BadInput(f"--processes must be from 1 to {MAX_PROCESSES}, not {processes}.")
        port = _DEFAULT_PORTS.get(role) if arguments.port is None else arguments.port
        listening = None if port is None else listen_on(arguments.host.strip(), port)
        open_database()
        connection.close()
        if role is Role.MIGRATE:
            print("The database is up to date.")
        elif role is Role.WEB and listening:
            # The web server would quietly share a port that is in use, so this was only a trial.
            with listening:
                host, port = listening.getsockname()[:2]
            children.web(host, str(port), str(processes or 1))
        elif role is Role.SMTP and listening:
            standalone.smtp(listening)
        elif role is Role.SCHEDULER:
            standalone.scheduler(listening)
        else:
            standalone.worker(
                children.bots if role is Role.BOTS else children.chores_alone, listening
            )
        return 0
