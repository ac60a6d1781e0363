"""`spyhop rebuild`."""

import argparse

from games.common.commands import SpyhopCommand
from games.engine.words.english import counted


class Command(SpyhopCommand):
    help = "Make every cache again from the event streams."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="change nothing, and exit 1 on any difference"
        )

    def run(self, arguments: argparse.Namespace) -> int:

        from games.common.database import open_database

        open_database()

        from games.matches.caches import rebuilders
        from games.matches.store.rebuild import rebuild_all

        total = mended = left = 0
        for match_id, finding in rebuild_all(check_only=arguments.check):
            total += 1
            if finding:
                print(f"Match {match_id}: {finding.detail}")
                mended += finding.is_mended
                left += not finding.is_mended
        what = "the results disagree with them" if arguments.check else "rebuilt"
        for _name, rebuild in rebuilders:
            for cache in rebuild(arguments.check):
                print(f"{cache}: {what}.")
                left += arguments.check
        print(f"Matches read: {total}. Rebuilt: {mended}. {counted(left, 'fault')} left.")
        return 1 if left else 0
