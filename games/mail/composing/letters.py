"""Turning letters into mail."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
from django.core.mail import EmailMessage

from accounts.membership import may_be_told
from accounts.players import owner_of
from games.mail.addresses import new_token, reply_address
from games.mail.composing import phrases
from games.mail.composing.message import build, mailto
from games.mail.composing.notices import NoticeText
from games.mail.composing.parts import AnnouncementText, Answer, Section
from games.mail.models import Letter, ReplyToken
from games.mail.parsing.statuses import Fault
from games.mail.reply_tokens import reply_token_for
from games.mail.unsubscribing import unsubscribe_link
from games.matches.reading.for_viewer import deadline_of
from games.notices.recipient import Recipient
from games.notices.wording import deadline_in_words


def write(letter: Letter, recipient: Recipient) -> tuple[EmailMessage, ReplyToken]:
    """One letter as a mail in its match's thread."""
    thread, answer = letter.thread, letter.read_answer()
    thread.refresh_from_db()
    notice = NoticeText(letter, recipient, answer)
    is_alone = "alone" in answer.extras or not may_be_told(recipient.player, recipient.address)
    with_picture = letter.fault != Fault.SIZE
    sections = [
        Section() if is_alone else notice.lead(),
        Section(items=answer.lines),
        Section() if is_alone else notice.call_to_action(),
        *(
            [phrases.help_for(recipient), phrases.fresh_mail_help()]
            if "help" in answer.extras
            else []
        ),
        phrases.rules_of(recipient) if "rules" in answer.extras else Section(),
        *([] if is_alone else notice.sections(with_picture=with_picture)),
    ]
    message = build(
        to=thread.address,
        subject=thread.subject,
        headline=answer.headline if is_alone else f"{answer.headline} {notice.headline}".strip(),
        sections=sections,
        token=notice.reply_token.token,
        unsubscribe=unsubscribe_link(thread, is_invitation=recipient.is_offered),
        headers=_threading(letter, answer),
    )
    return message, notice.reply_token


def write_announcement(letter: Letter) -> tuple[EmailMessage, ReplyToken]:
    """An announcement, or the answer to a reply to one."""
    thread, answer = letter.thread, Answer()
    thread.refresh_from_db()
    if letter.is_answer:
        answer = letter.read_answer()
        text = AnnouncementText(answer.headline, [Section(items=answer.lines)])
    else:
        text = msgspec.json.decode(letter.answer, type=AnnouncementText)
    reply_token = thread.reply_tokens.first() or thread.reply_tokens.create(
        token=new_token(), purpose=ReplyToken.Purpose.PLAY, version=0
    )
    message = build(
        to=thread.address,
        subject=thread.subject,
        headline=text.headline,
        sections=[replace(section, token=reply_token.token) for section in text.sections],
        token=reply_token.token,
        unsubscribe=unsubscribe_link(thread, is_invitation=owner_of(thread.address) is None),
        headers=_threading(letter, answer),
    )
    return message, reply_token


def _threading(letter: Letter, answer: Answer) -> dict[str, str]:
    thread = letter.thread
    # A letter that bounced is in the thread already, and must not follow itself.
    known = (thread.first_id, thread.last_id, answer.in_reply_to)
    earlier = [one for one in known if one not in ("", letter.message_id, letter.provider_id)]
    headers = {"Auto-Submitted": "auto-replied" if letter.is_answer else "auto-generated"}
    if earlier:
        headers["In-Reply-To"] = f"<{earlier[-1]}>"
        headers["References"] = " ".join(f"<{one}>" for one in dict.fromkeys(earlier))
    return headers


def write_digest(bundle: Sequence[tuple[Letter, Recipient]]) -> tuple[EmailMessage, ReplyToken]:
    """Several letters to one player as one mail, with a reply address for each match."""
    waiting = [recipient for _, recipient in bundle if recipient.is_awaited]
    sections = [_digest_lead(waiting)]
    for letter, recipient in sorted(bundle, key=lambda pair: not pair[1].is_awaited):
        notice = NoticeText(letter, recipient, Answer())
        name, token = (
            f"{recipient.stored.title.name}, match {recipient.stored.id}",
            notice.reply_token.token,
        )
        write_to = (f"Write to {reply_address(token)}", mailto(token, letter.thread.subject))
        summary = " ".join([notice.headline, *notice.lead().paragraphs])
        sections.append(Section(f"== {name} ==", items=[summary], links=[write_to]))
        parts = [notice.call_to_action(), *notice.sections(with_picture=False)]
        sections += [replace(part, token=token) for part in parts]
    first, recipient = bundle[0]
    reply_token = reply_token_for(first.thread, recipient, ReplyToken.Purpose.DIGEST)
    message = build(
        to=first.thread.address,
        subject="Your matches",
        headline=f"There is news of {len(bundle)} matches.",
        sections=sections,
        token=reply_token.token,
        unsubscribe=unsubscribe_link(first.thread, is_invitation=False),
        headers={"Auto-Submitted": "auto-generated"},
    )
    return message, reply_token


def _digest_lead(waiting: Sequence[Recipient]) -> Section:
    """Say how many matches wait for a move, and when the first deadline is."""
    how = "Each match has its own address. Send its moves there."
    if not waiting:
        return Section(paragraphs=[how])
    wanted = f"Your move is wanted in {len(waiting)} of them"
    if timed := {when: one for one in waiting if (when := deadline_of(one.stored, one.seat or 0))}:
        wanted += f", and the first deadline is {deadline_in_words(timed[min(timed)])}"
    return Section(paragraphs=[f"{wanted}.", how])
