"""Detects automatic mail, and reads delivery reports."""

import re
from dataclasses import dataclass
from email.message import Message

from games.mail.parsing.mime import Head, Mail, storable

# X-Auto-Response-Suppress is not among them: Exchange puts it on people's mail too.
_MARKS = ("X-Autoreply", "X-Autorespond", "X-Failed-Recipients")
_BULK = ("bulk", "junk", "list", "auto_reply")
_ROBOT = re.compile(r"(mailer.?daemon|postmaster|(do.?)?not?.?reply)([+._-].*)?@")
_AWAY_SUBJECT = re.compile(
    r"\W*(auto(matic|mated)?[ -]?(reply|response|antwort|svar)|auto:|out[ -]of[ -](the )?office"
    r"|automatische antwort|abwesen|r[eé]ponse automatique|respuesta autom|resposta autom"
    r"|risposta automatica|automatisch antwoord|automatiskt? svar|undeliver|vacation)",
    re.IGNORECASE,
)
_REPORTS = ("multipart/report", "text/vnd.google.email-reaction+json")
_STATUSES = ("message/delivery-status", "message/global-delivery-status")
_RETURNED = ("message/rfc822", "text/rfc822-headers", "message/global", "message/global-headers")


@dataclass(frozen=True)
class Bounce:
    """A failed delivery, with the ids of the mail that it may be about."""

    # The status, and the words of the server that refused.
    reply: str
    recipients: list[str]
    message_ids: list[str]


def is_automatic(mail: Mail, envelope_sender: str | None) -> bool:
    """Say whether a program sent the mail. `envelope_sender` is None when it is not known."""
    submitted = mail.first("Auto-Submitted").partition(";")[0].strip().lower()
    return bool(
        submitted not in ("", "no")
        or mail.first("Precedence").lower() in _BULK
        or any(mail.all(name) for name in _MARKS)
        or mail.first("X-Apple-Action").upper() == "VACATION"
        or _AWAY_SUBJECT.match(mail.words("Subject"))
        or envelope_sender in ("", "<>")
        or mail.first("Return-Path").replace(" ", "") == "<>"
        or _ROBOT.match(mail.sender[1])
        or any(part.get_content_type() in _REPORTS for part in mail.parts)
    )


def read_bounces(mail: Mail) -> list[Bounce]:
    """The failures in a delivery report (RFC 3464), one for each recipient. A delay is none."""
    blocks = [
        Head(block.lstrip())
        for part in mail.parts
        if part.get_content_type() in _STATUSES
        for block in re.split(rb"\n\s*\n", part.as_bytes())
    ]
    return [
        Bounce(
            reply=f"{fields.first('Status')} {fields.first('Diagnostic-Code')}",
            recipients=[
                text.rpartition(";")[2].strip(" <>").lower()
                for text in (*fields.all("Original-Recipient"), *fields.all("Final-Recipient"))
            ],
            message_ids=_returned_ids(mail) + mail.ids("In-Reply-To"),
        )
        for fields in blocks
        if fields.first("Action").lower().startswith("failed")
    ]


def _returned_ids(mail: Mail) -> list[str]:
    ids = []
    for part in mail.parts:
        if part.get_content_type() in _RETURNED:
            inner = part.get_payload(0) if part.is_multipart() else None
            data = part.get_payload(decode=True)
            if isinstance(inner, Message):
                ids += re.findall(r"<([^<>\s]+)>", str(inner.get("Message-ID", "")))
            elif isinstance(data, bytes):
                ids += Head(data).ids("Message-ID")
    return [storable(one) for one in ids]
