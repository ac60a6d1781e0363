"""Test the mail set-up from end to end, and say what is wrong."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--to", metavar="ADDRESS", help="also send the test notice here")
    parser.add_argument(
        "--wait",
        type=int,
        default=60,
        metavar="SECONDS",
        help="for the test mail to come back (60)",
    )


def run(arguments: argparse.Namespace) -> int:
    from config.environment.mail import check_webhook_packages
    from config.operations.database import open_database

    check_webhook_packages()
    open_database()

    from accounts.addresses import read_address
    from games.mail.self_test import check

    is_wrong = False
    to = arguments.to and read_address(arguments.to)
    for finding in check(to=to, wait_seconds=arguments.wait):
        print(f"{finding.level:5} {finding.text}")
        is_wrong |= finding.level == "WRONG"
    print("Mail does not work yet." if is_wrong else "Mail works.")
    return int(is_wrong)
