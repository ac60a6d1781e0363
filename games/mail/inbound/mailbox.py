"""Fetching replies from an IMAP mailbox."""

import imaplib
import ssl
from urllib.parse import unquote, urlsplit

from django.conf import settings
from imap_tools import BaseMailBox, ImapToolsError, MailBox, MailBoxStartTls, MailBoxUnencrypted

from games.engine.chance import fingerprint
from games.mail.inbound.receiving import receive
from games.mail.models import Mailbox

# What goes wrong with a server, a password or a folder's name.
FAULTS = (OSError, imaplib.IMAP4.error, ImapToolsError, UnicodeError)
_TIMEOUT_SECONDS = 20
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def poll() -> int:
    """Store each new mail, and only then mark it as read. Raises one of `FAULTS`."""
    url = urlsplit(settings.SPYHOP_IMAP_URL)
    user, folder = unquote(url.username or ""), unquote(url.path.strip("/")) or "INBOX"
    with _connect().login(user, unquote(url.password or ""), folder) as box:
        validity = box.client.response("UIDVALIDITY")[1]
        name = fingerprint(repr((url.hostname, user, folder, validity)).encode())
        newest = max(map(int, box.uids("UID *")), default=0)
        place, is_new = Mailbox.objects.get_or_create(name=name, defaults={"last_uid": newest})
        if is_new:
            Mailbox.objects.exclude(name=name).delete()
        # By number too, so that a reply still counts if someone has opened it in a mail app.
        later = (
            uid for uid in box.uids(f"UID {place.last_uid + 1}:*") if int(uid) > place.last_uid
        )
        new = sorted({*later, *box.uids("UNSEEN")}, key=int)
        for uid in new:
            # The raw bytes, since a parser that raised here would block the mailbox.
            _, parts = box.client.uid("fetch", uid, f"(BODY.PEEK[]<0.{settings.MAX_MAIL_BYTES}>)")
            for part in parts:
                if isinstance(part, tuple):
                    receive(part[1], "imap")
            box.client.uid("store", uid, "+FLAGS", r"(\Seen)")
            Mailbox.objects.filter(name=name, last_uid__lt=int(uid)).update(last_uid=int(uid))
    return len(new)


def _connect() -> BaseMailBox:
    url = urlsplit(settings.SPYHOP_IMAP_URL)
    host = url.hostname or "localhost"
    # Neither imaplib nor imap-tools checks a certificate unless it is given this.
    checked = ssl.create_default_context()
    if url.scheme == "imaps":
        return MailBox(host, url.port or 993, _TIMEOUT_SECONDS, ssl_context=checked)
    if host in _THIS_MACHINE:
        return MailBoxUnencrypted(host, url.port or 143, _TIMEOUT_SECONDS)
    return MailBoxStartTls(host, url.port or 143, _TIMEOUT_SECONDS, ssl_context=checked)
