"""`spyhop adduser`."""

import argparse

from games.common.commands import SpyhopCommand


class Command(SpyhopCommand):
    help = "Add a player with a verified address, and print a sign-in link and an API token."

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--email", required=True, metavar="ADDRESS")
        parser.add_argument("--admin", action="store_true", help="let this player use the admin")
        parser.add_argument("--organiser", action="store_true", help="let them run tournaments")

    def run(self, arguments: argparse.Namespace) -> int:

        from games.common.database import open_database

        open_database()

        from django.conf import settings
        from django.db import transaction

        from accounts import credentials, players

        with transaction.atomic():
            player = players.add_player(
                arguments.name,
                arguments.email,
                is_admin=arguments.admin,
                is_organiser=arguments.organiser,
            )
            link = credentials.issue_sign_in_link(player)
            _, token = credentials.issue_token(player, "adduser")
        print(f"Added {player}. This link signs in once; the last line is an API token.")
        print(settings.PUBLIC_URL + link)
        print(token)
        return 0
