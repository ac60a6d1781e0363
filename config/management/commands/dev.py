"""`spyhop dev`."""

import argparse
import os

from games.common.commands import SpyhopCommand


class Command(SpyhopCommand):
    help = "Run the service for development, with reloading and tracebacks, on 127.0.0.1."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="port to listen on (8000)")
        parser.add_argument("--smtp-port", type=int, metavar="PORT", help="port to receive mail on")

    def run(self, arguments: argparse.Namespace) -> int:
        from config.development.source_watcher import SourceWatcher
        from config.processes.whole_service import serve

        # Nothing has read the settings yet, and the child processes inherit this.
        os.environ["DJANGO_SETTINGS_MODULE"] = "config.development.settings"
        watcher = SourceWatcher()

        def should_restart() -> bool:
            if path := watcher.changed_file():
                print(f"{path} has changed. Restarting.")
            return path is not None

        serve("127.0.0.1", arguments.port, arguments.smtp_port, should_restart=should_restart)
        return 0
