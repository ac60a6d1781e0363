"""Fetching replies from an IMAP mailbox."""

import imaplib
import ssl
from urllib.parse import unquote, urlsplit

from django.conf import settings
from imap_tools import BaseMailBox, ImapToolsError, MailBox, MailBoxStartTls, MailBoxUnencrypted

from games.common.pacing import paced
from games.engine.contract.chance import fingerprint
from games.mail.inbound.receiving import receive
from games.mail.models import Mailbox

# What goes wrong with a server, a password or a folder's name.
FAULTS = (OSError, imaplib.IMAP4.error, ImapToolsError, UnicodeError)
_TIMEOUT_SECONDS = 20
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class MailWithheld(OSError):
    """The mailbox has a mail that could not be fetched. It is left unread, and tried again."""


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
        new = {*later, *box.uids("UNSEEN")}
        # Those that failed before go last, since a server may hang up over a damaged mail.
        missed = [uid for uid in place.missed_uids if box.uids(f"UID {uid}")]
        uids = [*sorted(new - set(missed), key=int), *missed]
        _save(place, place.last_uid, missed)
        for uid in paced(uids):
            missed = [other for other in missed if other != uid]
            is_stored = False
            try:
                is_stored = _store(box, uid)
            finally:
                missed += [] if is_stored else [uid]
                _save(place, max(place.last_uid, int(uid)), missed)
            if is_stored:
                box.client.uid("store", uid, "+FLAGS", r"(\Seen)")
    if missed:
        raise MailWithheld(f"The server would not hand over the mail with UID {missed[0]}.")
    return len(uids)


def _store(box: BaseMailBox, uid: str) -> bool:
    """Fetch and store one mail. Say whether the server gave it."""
    # The raw bytes, since a parser that raised here would block the mailbox.
    status, parts = box.client.uid("fetch", uid, f"(BODY.PEEK[]<0.{settings.MAX_MAIL_BYTES}>)")
    raw = next((part[1] for part in parts if isinstance(part, tuple)), b"")
    if status != "OK" or not raw.strip():
        return False
    receive(raw, "imap")
    return True


def _save(place: Mailbox, last_uid: int, missed: list[str]) -> None:
    """An idle poll writes nothing."""
    if (last_uid, missed) != (place.last_uid, place.missed_uids):
        place.last_uid, place.missed_uids = last_uid, list(missed)
        place.save()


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
