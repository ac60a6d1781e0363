"""`spyhop roster`."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from games.common.commands import SpyhopCommand

if TYPE_CHECKING:
    from games.tournaments.roster.entrants import Roster


class Command(SpyhopCommand):
    help = "Print how a roster is read, as JSON."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, metavar="FILE", help="CSV, .xlsx or a list of addresses"
        )
        add_reading_options(parser)

    def run(self, arguments: argparse.Namespace) -> int:
        roster = read_file(arguments.file, arguments)
        print(
            json.dumps([{"name": one.name, "email": one.email} for one in roster.entries], indent=1)
        )
        return 1 if roster.unreadable else 0


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that say how to read a roster, for `read_file`."""
    parser.add_argument("--encoding", default="", help="of an older file, such as cp1251")
    parser.add_argument("--sheet", default="", metavar="NAME", help="of a workbook")
    parser.add_argument("--addresses", default="", metavar="COLUMN", help="its letter or heading")
    parser.add_argument(
        "--names",
        action="append",
        default=[],
        metavar="COLUMN",
        help='its letter or heading, or "none"; give it twice for first and last names',
    )


def read_file(path: Path, options: argparse.Namespace) -> "Roster":
    """Read a roster, and say on standard error how, and which lines are not entrants."""
    from games.tournaments.roster.entrants import read_roster
    from games.tournaments.roster.files import MAX_BYTES

    with path.open("rb") as file:
        roster = read_roster(
            file.read(MAX_BYTES + 1),
            options.encoding,
            sheet=options.sheet,
            addresses=options.addresses,
            names=options.names,
        )
    lines = (f"Line {line}: {why}" for line, why in sorted(roster.unreadable + roster.repeated))
    for remark in (*roster.layout, *roster.notes, *lines):
        print(remark, file=sys.stderr)
    return roster
