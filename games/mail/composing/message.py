"""Rendering sections as plain text and HTML, with the headers that all our mail has."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from email.mime.image import MIMEImage
from typing import Any
from urllib.parse import quote, urlencode

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string

from games.mail.addresses import reply_address
from games.mail.composing.parts import Section
from games.mail.outbound import providers
from games.mail.parsing.new_text import DEFAULT_SITE_NAME

_FOOTER = (
    'You can write your moves in everyday English. For all that you can do by mail, reply "help". '
    'To see your matches or start one, send a new mail to {} that says "matches" or "new".'
)
_LONGEST_LINE = 998
# Blank letters, which keep an app from filling its preview with the text that comes next.
_PREVIEW_PADDING = "\u200c\u00a0" * 60


class _Mail(EmailMultiAlternatives):
    def message(self) -> Any:
        # Folded at 78 letters, a long link would leave its header's first line empty.
        made = super().message()
        made.policy = made.policy.clone(max_line_length=_LONGEST_LINE)
        return made


def build(
    *,
    to: str,
    subject: str,
    headline: str,
    sections: Sequence[Section],
    token: str,
    unsubscribe: str,
    headers: Mapping[str, str],
) -> EmailMultiAlternatives:
    """Build a mail whose replies carry `token`. Empty sections are left out.

    Its preview text is the headline and any paragraph that follows it at once.
    """
    sections = [section for section in sections if section]
    footer = _FOOTER.format(settings.SPYHOP_REPLY_TO)
    blocks = [
        f"{_marker()} {_one_line(headline)}",
        *filter(None, ("\n".join(map(_one_line, plain_lines(section))) for section in sections)),
        f"{footer}\nNo more mail like this: {unsubscribe}\n(End of this mail)\n",
    ]
    message = _Mail(
        _marked(subject),
        "\n\n".join(blocks),
        to=[to],
        reply_to=[reply_address(token)],
        headers={
            **headers,
            "X-Auto-Response-Suppress": "OOF, AutoReply, DR, RN, NRN",
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
    # Some apps show an earlier mail's picture if its id is the same.
    picture_id = f"{secrets.token_hex(8)}@spyhop" if providers.takes_inline_pictures() else ""
    context = {
        "marker": _marker(),
        "headline": headline,
        "preview": " ".join([headline, *(sections[0].paragraphs[:1] if sections else ())]),
        "preview_padding": _PREVIEW_PADDING,
        "sections": [
            (
                section,
                [(c, mailto(section.token, subject, ", ".join(c.moves))) for c in section.choices],
                [(word, mailto(section.token, subject, word)) for word in section.buttons],
            )
            for section in sections
        ],
        "picture_id": picture_id,
        "footer": footer,
        "unsubscribe": unsubscribe,
    }
    message.attach_alternative(render_to_string("mail/letter.html", context), "text/html")
    picture = next((section.picture for section in sections if section.picture), None)
    if picture and picture_id:
        _attach_inline(message, picture, picture_id)
    elif picture:
        message.attach("board.png", picture, "image/png")
    return message


def mailto(token: str, subject: str, body: str = "") -> str:
    """A link that starts a reply. It has no In-Reply-To, so the token must go with it."""
    subject = f"Re: {_marked(subject)}" + ("" if settings.SPYHOP_PLUS_ADDRESSING else f" {token}")
    query = urlencode({"subject": subject, "body": body}, quote_via=quote)
    return f"mailto:{quote(reply_address(token), safe='@')}?{query}"


def plain_lines(section: Section) -> Iterator[str]:
    """Yield a section as the plain part has it."""
    if section.heading:
        yield section.heading.upper() if section.heading[0].isalpha() else section.heading
    yield from section.paragraphs
    for number, choice in enumerate(section.choices, start=1):
        kind = f"{choice.kind}: " if choice.kind else ""
        yield f'[{number}] {kind}{choice.text}: "{", ".join(choice.moves)}"'
    yield from (f"- {item}" for item in section.items)
    yield from section.closing
    for label, address in section.links:
        yield label if address.startswith("mailto:") else f"{label}: {address}"


def _marker() -> str:
    return f"[{settings.SPYHOP_SITE_NAME}]"


def _marked(subject: str) -> str:
    # Earlier releases stored a thread's subject with its marker.
    return f"{_marker()} {_one_line(subject).removeprefix(f'[{DEFAULT_SITE_NAME}] ')}"


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _attach_inline(message: EmailMultiAlternatives, picture: bytes, picture_id: str) -> None:
    # Django 6 drops `mixed_subtype` and takes a MIMEPart, so only this function will change.
    image = MIMEImage(picture, "png")
    image["Content-ID"] = f"<{picture_id}>"
    image.add_header("Content-Disposition", "inline", filename="board.png")
    message.mixed_subtype = "related"
    message.attach(image)
