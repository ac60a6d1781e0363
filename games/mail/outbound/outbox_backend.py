"""Outgoing mail when no server is set: a file for each message."""

import secrets
import sys
from collections.abc import Sequence

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from games.common.atomic_files import atomic_write


class OutboxBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        outbox = settings.SPYHOP_HOME / "outbox"
        outbox.mkdir(exist_ok=True)
        for message in email_messages:
            name = f"{timezone.now():%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}.eml"
            # Written outside the folder first, so that files appear in it whole.
            with atomic_write(outbox / name, draft_in=settings.SPYHOP_HOME) as file:
                file.write(message.message().as_bytes(linesep="\r\n"))
            print(
                f"Mail to {', '.join(message.to)} was written to {outbox / name}", file=sys.stderr
            )
        return len(email_messages)
