"""Our own addresses, the tokens that are added to them, and links in mail."""

import re
import secrets
from email.utils import parseaddr

from django.conf import settings
from django.utils.crypto import salted_hmac

from games.mail.parsing.mime import Head, in_unicode, same_address

_TOKEN = r"[0-9a-f]{24}"
_IN_ADDRESS = re.compile(rf"\+({_TOKEN})@", re.IGNORECASE)
_IN_SUBJECT = re.compile(rf"\b({_TOKEN})\b", re.IGNORECASE)
_BETWEEN_ADDRESSES = re.compile(r'[\s<>,;:"()]+')
_LONGEST_RECIPIENTS = 8000
_RECIPIENTS = (
    *("To", "Delivered-To", "X-Delivered-To"),
    *("Envelope-To", "X-Envelope-To", "X-Original-To", "Cc"),
)


def new_token() -> str:
    return secrets.token_hex(12)


def probe_token() -> str:
    """The token that `spyhop mailcheck` writes to, which is no seat's."""
    return salted_hmac("mailcheck", "probe").hexdigest()[:24]


def new_message_id() -> str:
    return f"{secrets.token_hex(16)}@{sender().rpartition('@')[2]}"


def sender() -> str:
    return parseaddr(settings.DEFAULT_FROM_EMAIL)[1].lower()


def reply_address(token: str) -> str:
    """Where replies go. A mailbox with no plus-addressing finds the token by In-Reply-To."""
    name, _, domain = str(settings.SPYHOP_REPLY_TO).rpartition("@")
    return f"{name}+{token}@{domain}" if settings.SPYHOP_PLUS_ADDRESSING else f"{name}@{domain}"


def is_ours(address: str) -> bool:
    """Say whether this is the sender or the reply address, with a token or without."""
    return _IN_ADDRESS.sub("@", address.lower()) in (sender(), settings.SPYHOP_REPLY_TO)


def token_in(address: str) -> str:
    found = _IN_ADDRESS.search(address)
    return found[1].lower() if found else ""


def token_of(head: Head, envelope_recipient: str | None) -> str:
    """The token that a mail was sent to. A digest's links may put it in the Subject instead."""
    in_subject = _IN_SUBJECT.search(head.words("Subject"))
    return token_in(_recipients(head, envelope_recipient)) or (
        in_subject[1].lower() if in_subject else ""
    )


def is_to_bare_address(head: Head, envelope_recipient: str | None) -> bool:
    """Say whether a mail was sent to `SPYHOP_REPLY_TO` itself."""
    words = _BETWEEN_ADDRESSES.split(_recipients(head, envelope_recipient)[:_LONGEST_RECIPIENTS])
    return any(same_address(word, settings.SPYHOP_REPLY_TO) for word in words if "@" in word)


def spellings(address: str) -> set[str]:
    """The ways to write an address: as it is, and with its domain in Unicode and in punycode."""
    name, _, domain = in_unicode(address).rpartition("@")
    labels = (
        label if label.isascii() else f"xn--{label.encode('punycode').decode()}"
        for label in domain.split(".")
    )
    return {address, f"{name}@{domain}", f"{name}@{'.'.join(labels)}"}


def _recipients(head: Head, envelope_recipient: str | None) -> str:
    fields = (text for name in _RECIPIENTS for text in head.all(name))
    return " ".join([envelope_recipient or "", *fields])
