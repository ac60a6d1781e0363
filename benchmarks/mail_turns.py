"""Replies a turn and mails a reply, over whole matches played by numbered choices alone.

python -m benchmarks.mail_turns [--matches 10] [--receipts off]

Every seat is a person, and real mail goes through the service's own code in this process. Deals
and rolls are seeded. Dodges are left out of replies a turn, and counted in mails a reply.
"""

import argparse
import os
from collections import Counter
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import django
import time_machine
from django.core.management import call_command
from django.test.utils import override_settings, setup_test_environment


def measure(matches, first_reply):
    # These need Django to be set up.
    from games.titles import TITLES
    from tests.games.mail.by_numbers import play_by_numbers
    from tests.games.mail.conftest import Post
    from tests.passing_time import START, Days

    random = Random(0)
    picks = {"always 1": lambda count: 1, "at random": lambda count: random.randint(1, count)}
    with (
        time_machine.travel(START, tick=False) as traveller,
        override_settings(SPYHOP_NOTICE_DELAY=0, SPYHOP_RATE_LIMIT=False),
        patch("games.matches.play.seating.secrets", SimpleNamespace(token_bytes=random.randbytes)),
        # Drawing takes most of the time, and changes no count.
        patch("games.mail.composing.match_text.png", lambda art, scale: b""),
    ):
        post = Post(Days(traveller))
        for title in TITLES.values():
            for seats in title.seat_counts:
                for name, pick in picks.items():
                    total = Counter()
                    for _ in range(matches):
                        total += play_by_numbers(post, title, seats, pick, first_reply)
                    replies = total["replies"] + total["dodges"]
                    print(
                        f"{title.name}, {seats} seats, {name}: "
                        f"{total['replies'] / total['turns']:.2f} replies a turn, "
                        f"{total['mails'] / replies:.2f} mails a reply "
                        f"({replies / matches:.0f} replies and {total['mails'] / matches:.0f} "
                        "mails a match)",
                        flush=True,
                    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=10, help="for each line of figures")
    parser.add_argument("--receipts", choices=("on", "off"), default="on")
    arguments = parser.parse_args()
    # The tests' settings make a home that is thrown away, and its database is the one to use.
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DATABASE_URL="", REDIS_URL="")
    django.setup()
    setup_test_environment()
    call_command("migrate", verbosity=0)
    measure(arguments.matches, "receipts off" if arguments.receipts == "off" else "")


if __name__ == "__main__":
    main()
