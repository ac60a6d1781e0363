"""Whose fault a refusal is, by its status (RFC 3463) and the server's words."""

import re
from enum import StrEnum


class Fault(StrEnum):
    # The address is dead. Nothing else stops its mail.
    ADDRESS = "address"
    # The address works, but cannot take this mail now.
    MAILBOX = "mailbox"
    SIZE = "size"
    # Our sender, account or content is refused, which only the host can mend.
    SENDER = "sender"
    # Our own server or provider is down or busy.
    SERVER = "server"


# Not a part of an IP address or of a version.
_STATUS = re.compile(r"(?<![\w.])[45]\.\d{1,3}\.\d{1,3}(?!\.?\d)")
_TEMPORARY_CODE = re.compile(r"\s*(smtp; ?)?4\d\d\b", re.IGNORECASE)
_ADDRESSES_AND_LINKS = re.compile(r"\S*(@|://)\S*")
_LONGEST_REPLY = 1000
# These say no more than that the mail failed.
_VAGUE = ("5.0.0", "5.1.0", "5.3.0", "5.5.0")
_DEAD = ("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1")
_OUR_SENDER = re.compile(
    r"\bsender (address|domain|verif|rejected|denied|blocked)|\bspam|(block|black) ?list|\bblocked"
    r"|\bpolicy|\b(spf|dkim|dmarc)\b|reputation|authenticat|not verified"
    r"|relay(ing)? (access )?(denied|not)|(not \w+|unable) to relay"
)
_TOO_LARGE = re.compile(r"too ?(large|big)|size (limit|exceeds)")
_BUSY = re.compile(r"\bfull\b|quota|storage|\brate\b|temporar|try again later")
_NO_SUCH_ADDRESS = re.compile(
    r"(unknown|no such|invalid) (user|recipient|mailbox)"
    r"|(user|recipient|mailbox) (is )?(unknown|not found)"
    r"|(user|recipient|mailbox|account|address)[^.]{0,40} does(n't| not) exist"
)
_NO_SUCH_DOMAIN = re.compile(r"(host|domain)( name)? not found")


def status_in(reply: str) -> str:
    """The most exact status in a reply; empty if it has none."""
    found = _STATUS.findall(reply[:_LONGEST_REPLY])
    return str(min(found, key=lambda status: status in _VAGUE, default=""))


def fault_in(reply: str) -> Fault | None:
    """Whose fault a reply says that it is. Many servers misuse statuses, so its words count too."""
    status = status_in(reply)
    words = _ADDRESSES_AND_LINKS.sub("", reply[:_LONGEST_REPLY].lower())
    if status.startswith("4") or _TEMPORARY_CODE.match(reply):
        return Fault.SENDER if status in ("4.1.7", "4.1.8") else Fault.MAILBOX
    if status in ("5.2.3", "5.3.4") or _TOO_LARGE.search(words):
        return Fault.SIZE
    if status.startswith("5.7.") or status in ("5.1.7", "5.1.8"):
        return Fault.SENDER
    if status == "5.2.2":
        return Fault.MAILBOX
    if _OUR_SENDER.search(words):
        return Fault.SENDER
    if _BUSY.search(words):
        return Fault.MAILBOX
    if status in _DEAD or (status == "5.4.4" and _NO_SUCH_DOMAIN.search(words)):
        return Fault.ADDRESS
    if status and status not in _VAGUE:
        return Fault.MAILBOX
    return Fault.ADDRESS if _NO_SUCH_ADDRESS.search(words) else None
