"""`spyhop verify`."""

import argparse
from pathlib import Path

from games.common.commands import SpyhopCommand
from games.engine.json_input import read_json
from games.engine.match.record import read_record, verify
from games.engine.refusals import BadInput
from games.titles import find_title

MAX_RECORD_MEGABYTES = 64


class Command(SpyhopCommand):
    help = "Check a finished match's record: every link, roll, draw and move."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("record", type=Path, metavar="RECORD.json")

    def run(self, arguments: argparse.Namespace) -> int:
        limit = MAX_RECORD_MEGABYTES * 2**20
        with arguments.record.open("rb") as file:
            content = file.read(limit + 1)
        if len(content) > limit:
            raise BadInput(
                f"A record holds at most {MAX_RECORD_MEGABYTES} MB, and this file is larger."
            )
        record = read_record(read_json(content, str(arguments.record)))
        title = find_title(record.game)
        checked = f"{len(record.events)} events of {title.name}"
        if verify(title, record):
            print(f"The record is true: {checked}, with every link, roll, draw and move checked.")
        else:
            print(
                f"Every link, roll and draw is true: {checked}. The moves were not checked: "
                f"they were played under rules version {record.rules_version}, and this is "
                f"version {title.rules.version}."
            )
        print(f"Commitment: {record.commitment}\nLast link:  {record.events[-1].link}")
        return 0
