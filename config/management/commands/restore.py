"""`spyhop restore`."""

import argparse
import sys
from pathlib import Path

from config.management.commands.backup import summary
from games.common.commands import SpyhopCommand
from games.engine.refusals import BadInput


class Command(SpyhopCommand):
    help = "Fill an empty site from a backup, made on SQLite or on PostgreSQL."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the backup, or - for standard input")

    def run(self, arguments: argparse.Namespace) -> int:
        import django

        django.setup()

        from config.backups.restore_site import restore
        from config.environment import variables
        from games.common.database import migration_lock, open_database

        if arguments.file == "-" and sys.stdin.isatty():
            raise BadInput("Standard input is a terminal. Send the backup to it, or name the file.")
        source = sys.stdin.buffer if arguments.file == "-" else Path(arguments.file).open("rb")  # noqa: SIM115
        with source, migration_lock():
            head, counts = restore(source)
        open_database()
        print(f"Restored the site as of {head.made_at:%Y-%m-%d %H:%M} UTC. {summary(counts)}")
        if variables.text("SPYHOP_SECRET_KEY") not in ("", head.secret_key):
            print(
                "SPYHOP_SECRET_KEY is not the key that the backup was made with. "
                "Unless you unset it, everyone is signed out, guests lose their seats, "
                "and old unsubscribe links fail."
            )
        return 0
