"""Make some accounts in the site that the environment names, and print their credentials."""

import json
import os
import sys

import django

ZONES = ("Europe/London", "Europe/Berlin", "America/New_York", "America/Denver", "Asia/Tokyo")


def add_spectators(count):
    """Each has a token, and a browser that is signed in."""
    from django.conf import settings
    from django.contrib import auth
    from django.contrib.sessions.backends.db import SessionStore
    from django.db import transaction

    from accounts.credentials import issue_token
    from accounts.models import Player

    with transaction.atomic():
        for number in range(count):
            player = Player(username=f"fan{number}", time_zone=ZONES[number % len(ZONES)])
            player.set_unusable_password()
            player.save()
            session = SessionStore()
            session[auth.SESSION_KEY] = str(player.pk)
            session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
            session[auth.HASH_SESSION_KEY] = player.get_session_auth_hash()
            session.create()
            cookie = f"{settings.SESSION_COOKIE_NAME}={session.session_key}"
            yield {"token": issue_token(player)[1], "cookie": cookie}


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    print(json.dumps(list(add_spectators(int(sys.argv[1])))))
