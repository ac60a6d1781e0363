"""What a push says. It shows on a locked screen, so it holds no position, card or talk."""

from textwrap import shorten

import msgspec
from django.conf import settings

from games.notices.models import Announcement
from games.notices.recipient import Recipient
from games.notices.short_text import match_in_short

# At four bytes a character, two texts of this length fit the 3,993 bytes that a push can hold.
_LONGEST_TEXT = 300


class Message(msgspec.Struct, frozen=True):
    """What the service worker is given. A message replaces an earlier one with the same `tag`."""

    title: str
    body: str
    # A path on this site.
    url: str
    tag: str
    # How many matches wait on the player, for the app's badge.
    count: int = 0


def about_match(recipient: Recipient, *, is_reminder: bool) -> Message:
    """Word what a match has to tell someone now."""
    title, body = match_in_short(recipient, is_reminder=is_reminder)
    return _message(title, body, f"/matches/{recipient.stored.id}/", recipient.stored.id)


def about_tournament(announcement: Announcement, topic: str) -> Message:
    tag = f"{topic} {announcement.kind}"
    return _message(announcement.subject, announcement.headline, announcement.path or "/", tag)


def sample() -> Message:
    """Word the test that a player asks for."""
    body = f"This is how {settings.SPYHOP_SITE_NAME} will tell you that it is your turn."
    return _message("Notifications work", body, "/settings/#notifications", "test")


def _message(title: str, body: str, path: str, tag: str) -> Message:
    title, body = (shorten(text, _LONGEST_TEXT, placeholder="…") for text in (title, body))
    return Message(title, body, settings.SITE_PATH + path, tag)
