"""`spyhop serve`."""

import argparse

from games.common.commands import SpyhopCommand


class Command(SpyhopCommand):
    help = "Run the service: the web server, the bots, the scheduler and mail."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--host", default="127.0.0.1", help="address to listen on (127.0.0.1)")
        where.add_argument(
            "--lan", action="store_true", help="serve the home network, with a QR code"
        )
        parser.add_argument("--port", type=int, default=8000, help="port to listen on (8000)")
        parser.add_argument("--smtp-port", type=int, metavar="PORT", help="port to receive mail on")

    def run(self, arguments: argparse.Namespace) -> int:
        from config.processes.whole_service import serve

        host = "0.0.0.0" if arguments.lan else arguments.host.strip()
        serve(host, arguments.port, arguments.smtp_port, is_lan=arguments.lan)
        return 0
