"""The mail that `spyhop mailcheck` sends: a real turn notice, of a match that is not kept."""

from dataclasses import replace

from django.core.mail import EmailMessage
from django.db import transaction

from accounts.players import add_guest
from games.mail.addresses import new_message_id, probe_token
from games.mail.matters import Reader
from games.mail.models import Letter, Thread
from games.mail.reading.new_text import MARKER
from games.mail.unsubscribing import unsubscribe_link
from games.mail.writing.message import build
from games.mail.writing.notices import Notice
from games.mail.writing.parts import Answer, Section
from games.mail.writing.position import BOARD, Position
from games.matches.seating import create_match
from games.titles import TITLES

_ABOUT = "This is a test from `spyhop mailcheck`. Its match is made up, so a reply does nothing."


def sample_notice(to: str) -> EmailMessage:
    """It has the picture and every header that a player's notice has, and a subject of its own."""
    title, token, earlier = next(iter(TITLES.values())), probe_token(), f"<{new_message_id()}>"
    with transaction.atomic():
        player = add_guest("Ishmael")
        bots = ["bot:casual"] * (min(title.seat_counts) - 1)
        stored = create_match(player, game=title.slug, seats=[player.username, *bots])
        reader = Reader(stored, to, player)
        thread = Thread.objects.create(match_id=stored.id, address=to)
        notice = Notice(Letter(thread=thread, kind=Letter.Kind.NOTICE), reader, Answer())
        headline, sections = notice.headline, notice.sections(with_picture=False)
        position = Position(reader, 0)
        transaction.set_rollback(True)
    picture = position.picture()
    return build(
        to=to,
        subject=f"{MARKER} Test notice {stored.id}",
        headline=headline,
        sections=[
            Section(paragraphs=[_ABOUT]),
            *(
                replace(one, token=token, links=(), picture=picture * (one.heading == BOARD))
                for one in sections
            ),
        ],
        token=token,
        # Not the thread's own number, which a real thread may be given next.
        unsubscribe=unsubscribe_link(Thread(pk=0), is_invitation=False),
        headers={
            "Auto-Submitted": "auto-generated",
            "Message-ID": f"<{new_message_id()}>",
            "In-Reply-To": earlier,
            "References": earlier,
        },
    )
