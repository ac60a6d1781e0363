"""Storing a mail, which every way in does before it acknowledges one."""

from functools import partial

from django.conf import settings
from django.db import transaction

from games.engine.contract.chance import fingerprint
from games.mail.addresses import is_to_bare_address, token_of
from games.mail.models import Incoming
from games.mail.parsing.mime import Head, in_unicode
from games.matches.live.wakeups import nudge_task


def receive(
    raw: bytes, way: str, *, sender: str | None = None, recipient: str | None = None
) -> None:
    """Store a mail unless a copy has come already. The envelope's addresses may be unknown."""
    raw = raw[: settings.MAX_MAIL_BYTES]
    head = Head(raw)
    token, address = token_of(head, recipient), head.sender[1]
    _, is_new = Incoming.objects.get_or_create(
        key=key_of(token, next(iter(head.ids("Message-ID")), fingerprint(raw))),
        defaults={
            "way": way,
            "raw": raw,
            "token": token,
            "sender": in_unicode(address)[:254] if address else "",
            "is_to_bare_address": not token and is_to_bare_address(head, recipient),
            "has_null_sender": sender in ("", "<>"),
        },
    )
    if is_new:
        transaction.on_commit(partial(nudge_task, "mail.read"))


def key_of(token: str, message_id: str) -> str:
    return fingerprint(f"{token} {message_id}".encode())
