"""Turning letters into mail."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
from django.core.mail import EmailMessage

from games.mail.addresses import reply_address
from games.mail.matters import Reader
from games.mail.models import Letter, Ticket
from games.mail.reading.new_text import MARKER
from games.mail.tickets import ticket_for
from games.mail.unsubscribing import unsubscribe_link
from games.mail.writing import wording
from games.mail.writing.message import build, mailto
from games.mail.writing.notices import Notice
from games.mail.writing.parts import Answer, Section


def write(letter: Letter, reader: Reader) -> tuple[EmailMessage, Ticket]:
    """One letter as a mail in its match's thread."""
    thread, answer = letter.thread, msgspec.json.decode(letter.answer or "{}", type=Answer)
    thread.refresh_from_db()
    notice = Notice(letter, reader, answer)
    sections = [
        Section(items=answer.lines),
        wording.help_for(reader) if "help" in answer.extras else Section(),
        wording.rules_of(reader) if "rules" in answer.extras else Section(),
        *notice.sections(),
    ]
    earlier = dict.fromkeys(filter(None, (thread.first_id, thread.last_id, answer.in_reply_to)))
    headers = {"Auto-Submitted": "auto-replied" if letter.is_answer else "auto-generated"}
    if earlier:
        headers["In-Reply-To"] = f"<{answer.in_reply_to or thread.last_id}>"
        headers["References"] = " ".join(f"<{one}>" for one in earlier)
    message = build(
        to=thread.address,
        subject=thread.subject,
        headline=f"{answer.headline} {notice.headline}".strip(),
        sections=sections,
        token=notice.ticket.token,
        unsubscribe=unsubscribe_link(thread, is_invitation=reader.is_offered),
        headers=headers,
    )
    return message, notice.ticket


def write_digest(bundle: Sequence[tuple[Letter, Reader]]) -> tuple[EmailMessage, Ticket]:
    """Several letters to one player as one mail, with a reply address for each match."""
    sections = [Section(paragraphs=["Each match has its own address. Send its moves there."])]
    for letter, reader in bundle:
        notice, name = (
            Notice(letter, reader, Answer()),
            f"{reader.stored.title.name}, match {reader.stored.id}",
        )
        token = notice.ticket.token
        write_to = (f"Write to {reply_address(token)}", mailto(token, letter.thread.subject))
        sections.append(Section(f"== {name} ==", items=[notice.headline], links=[write_to]))
        sections += [replace(part, token=token) for part in notice.sections(with_picture=False)]
    first, reader = bundle[0]
    ticket = ticket_for(first.thread, reader, Ticket.Purpose.DIGEST)
    message = build(
        to=first.thread.address,
        subject=f"{MARKER} Your matches",
        headline=f"There is news of {len(bundle)} matches.",
        sections=sections,
        token=ticket.token,
        unsubscribe=unsubscribe_link(first.thread, is_invitation=False),
        headers={"Auto-Submitted": "auto-generated"},
    )
    return message, ticket
