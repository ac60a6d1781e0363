"""Make every cache again from the event streams."""

import argparse

from games.engine.words.english import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--check", action="store_true", help="change nothing, and exit 1 on any difference"
    )


def run(arguments: argparse.Namespace) -> int:
    from config.operations.database import open_database

    open_database()

    from games.matches.store.rebuild import rebuild_all
    from games.tournaments.ratings import updating

    total = mended = left = 0
    for match_id, finding in rebuild_all(check_only=arguments.check):
        total += 1
        if finding:
            print(f"Match {match_id}: {finding.detail}")
            mended += finding.is_mended
            left += not finding.is_mended
    for title in updating.rebuild(check_only=arguments.check):
        what = "the results disagree with them" if arguments.check else "rebuilt"
        print(f"Ratings of {title}: {what}.")
        left += arguments.check
    print(f"Matches read: {total}. Rebuilt: {mended}. {counted(left, 'fault')} left.")
    return 1 if left else 0
