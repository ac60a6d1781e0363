"""What a mail says about a tournament: its announcement, and how to answer by mail."""

from dataclasses import replace

from games.common.site_identity import link
from games.mail.composing.parts import AnnouncementText, Section
from games.notices.kinds import NoticeKind
from games.notices.models import Announcement

_HOW_TO_JOIN = Section(
    paragraphs=[
        'To take part, reply "join". You need do so only once. To say no, reply "decline".',
        "You can play every match by replying to mail.",
    ],
    buttons=("join", "decline"),
)
_HOW_TO_PLAY = "Each match sends its own mail when it is your turn. Reply to that with your moves."
_UNCONFIRMED = 'You have not confirmed yet. Reply "join" to do so, or "withdraw" to leave.'


def announcement_text(announcement: Announcement) -> AnnouncementText:
    sections = [_HOW_TO_JOIN] if announcement.kind == NoticeKind.ENTERED else []
    # The notes hold any deadline, so they follow the headline.
    sections += [Section(paragraphs=announcement.notes)] if announcement.notes else []
    sections += [Section(heading, items=lines) for heading, lines in announcement.details.items()]
    closing = [
        *([_HOW_TO_PLAY] if announcement.kind == NoticeKind.ROUND else []),
        *([_UNCONFIRMED] if announcement.is_unconfirmed else []),
    ]
    if closing:
        sections.append(replace(sections.pop() if sections else Section(), closing=closing))
    if announcement.path:
        is_webhook = announcement.kind == NoticeKind.WEBHOOK_OFF
        label = "See your webhooks" if is_webhook else "See the tournament"
        sections.append(Section(links=[(label, link(announcement.path))]))
    return AnnouncementText(announcement.headline, sections)
