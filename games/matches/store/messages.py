"""Storing a line of talk."""

import time

from django.utils import timezone

from games.matches.models import Message
from games.matches.store import write_path


def add_message(match_id: str, text: str, **columns: object) -> Message:
    """Store a line, and wake the pages that may show it. Call it in a transaction."""
    # The match's row is locked first, so that its messages commit in the order of their ids.
    write_path.touch(match_id)
    number = time.time_ns() // 1000
    while Message.objects.filter(id=number).exists():
        number += 1
    return Message.objects.create(
        id=number, match_id=match_id, text=text, created_at=timezone.now(), **columns
    )
