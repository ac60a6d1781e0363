"""The mail that `spyhop mailcheck` sends: a real turn notice, of a match that is not kept."""

import secrets
from dataclasses import replace

from django.core.mail import EmailMessage
from django.db import transaction

from accounts.players import add_guest
from games.engine.contract.events import Seat
from games.engine.contract.statuses import SeatStatus
from games.engine.match import setup
from games.mail.addresses import new_message_id, probe_token
from games.mail.composing.message import build
from games.mail.composing.notices import NoticeText
from games.mail.composing.parts import Answer, Section
from games.mail.models import Letter, Thread
from games.mail.unsubscribing import unsubscribe_link
from games.matches.store import event_store
from games.notices.recipient import Recipient
from games.titles import TITLES

_ABOUT = "This is a test of the mail set-up. Its match is made up, so a reply does nothing."


def sample_notice(to: str) -> EmailMessage:
    """Build a test mail with the picture and every header of a real notice."""
    title, token, earlier = next(iter(TITLES.values())), probe_token(), f"<{new_message_id()}>"
    with transaction.atomic():
        # A members' site has notices for no other kind of guest.
        guests = [add_guest("Sailor", is_admin=True) for _ in range(min(title.seat_counts))]
        seats = [Seat(SeatStatus.SEATED, player=guest.pk) for guest in guests]
        draft = setup.create(title, seats, {}, secrets.token_bytes(32))
        setup.start(draft)
        stored, seat = event_store.insert(draft), draft.waiting_on[0]
        recipient = Recipient(stored, to, guests[seat])
        thread = Thread.objects.create(match_id=stored.id, address=to)
        notice = NoticeText(Letter(thread=thread, kind=Letter.Kind.NOTICE), recipient, Answer())
        headline, sections = notice.headline, notice.sections(with_picture=False)
        transaction.set_rollback(True)
    return build(
        to=to,
        subject=f"Test notice {stored.id}",
        headline=headline,
        sections=[
            Section(paragraphs=[_ABOUT]),
            # Drawn only now, since drawing is slow and the transaction held the write lock.
            notice.picture(),
            *(replace(one, token=token, links=()) for one in sections),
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
