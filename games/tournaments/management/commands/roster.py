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
        parser.add_argument("--encoding", default="", help="of an older file, such as cp1251")

    def run(self, arguments: argparse.Namespace) -> int:
        roster = read_file(arguments.file, arguments.encoding)
        print(
            json.dumps([{"name": one.name, "email": one.email} for one in roster.entries], indent=1)
        )
        return 1 if roster.unreadable else 0


def read_file(path: Path, encoding: str = "") -> "Roster":
    """Read a roster, and name on standard error each line that is not an entrant."""
    from games.tournaments.roster.entrants import read_roster
    from games.tournaments.roster.files import MAX_BYTES

    with path.open("rb") as file:
        roster = read_roster(file.read(MAX_BYTES + 1), encoding)
    lines = (f"Line {line}: {why}" for line, why in sorted(roster.unreadable + roster.repeated))
    for remark in (*roster.notes, *lines):
        print(remark, file=sys.stderr)
    return roster
