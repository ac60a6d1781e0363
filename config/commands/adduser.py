"""Add a player with a verified address, and print a sign-in link and an API token."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("--email", required=True, metavar="ADDRESS")
    parser.add_argument("--admin", action="store_true", help="let this player use the admin")
    parser.add_argument("--organiser", action="store_true", help="let them run tournaments")


def run(arguments: argparse.Namespace) -> int:
    from config.operations.database import open_database

    open_database()

    from django.conf import settings
    from django.db import transaction

    from accounts import credentials, players
    from config.environment.home import last_address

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
    print((settings.SPYHOP_URL or last_address(settings.SPYHOP_HOME)) + link)
    print(token)
    return 0
