"""`spyhop backup`."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from games.common.commands import SpyhopCommand
from games.engine.refusals import BadInput


class Command(SpyhopCommand):
    help = "Write the whole site to one file, while it runs."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", help="the file to write, or - for standard output"
        )

    def run(self, arguments: argparse.Namespace) -> int:
        import django

        django.setup()

        from config.backups.save_site import save
        from games.common.atomic_files import atomic_write

        if arguments.file == "-":
            if sys.stdout.isatty():
                raise BadInput("A backup is not text. Send it to a file or a pipe.")
            counts = save(sys.stdout.buffer)
            sys.stdout.buffer.flush()
            print(f"Backed up. {summary(counts)}", file=sys.stderr)
            return 0
        path = Path(arguments.file)
        _require_replaceable(path)
        # Through a link, it is the file at the far end that is replaced.
        with atomic_write(path.resolve(), mode=0o600) as file:
            counts = save(file)
        print(f"Backed up to {path}. {summary(counts)}")
        return 0


def summary(counts: Counter[str]) -> str:
    tables = {"Players": "accounts_player", "Matches": "matches_match", "Events": "matches_event"}
    return " ".join(f"{label}: {counts[table]}." for label, table in tables.items())


def _require_replaceable(path: Path) -> None:
    from config.backups.archive import is_backup

    if not path.exists() and not path.is_symlink():
        return
    if not path.is_file():
        raise BadInput(f"{path} is not a file. Name one, such as {path / 'spyhop.backup'}.")
    with path.open("rb") as file:
        if path.stat().st_size and not is_backup(file):
            raise BadInput(f"{path} exists and is not a backup, so it was left alone.")
