"""`spyhop mailcheck`."""

import argparse
import fnmatch

from django.conf import settings

from games.common.commands import SpyhopCommand
from games.common.extras import require_package


class Command(SpyhopCommand):
    help = "Test the mail set-up from end to end, and say what is wrong."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--to", metavar="ADDRESS", help="also send the test notice here")
        parser.add_argument(
            "--wait",
            type=int,
            default=60,
            metavar="SECONDS",
            help="for the test mail to come back (60)",
        )

    def run(self, arguments: argparse.Namespace) -> int:
        from games.common.database import open_database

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


def check_webhook_packages() -> None:
    """Raise `ImproperlyConfigured` if a webhook's signature could not be checked.

    A site still starts without the package, since it can send mail all the same.
    """
    for name in fnmatch.filter(settings.ANYMAIL, "RESEND_*_SECRET"):
        require_package("svix", "resend", needed_by=f"ANYMAIL_{name}")
