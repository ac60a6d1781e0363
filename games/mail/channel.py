"""Mail as a channel of notices: whom it can reach, and queueing a letter for each notice."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import msgspec
from allauth.account.models import EmailAddress
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Player
from accounts.players import addresses_of
from games.engine.contract.events import MovePlayed
from games.engine.match.event_stream import read_event
from games.mail import suppression
from games.mail.composing.announcements import announcement_text
from games.mail.composing.phrases import subject_for
from games.mail.models import ANSWER_KINDS, Letter, Thread
from games.matches.store import event_store, invitations
from games.matches.store.stored_match import StoredMatch
from games.notices import creating, feedback, timing
from games.notices.channels import Channel, Contact, Person
from games.notices.kinds import NoticeKind
from games.notices.models import MatchNotice, TournamentNotice
from games.notices.push.devices import takes_only_push
from games.notices.recipient import Recipient


class MailChannel(Channel):
    name = "mail"

    def contact(self, person: Person, stored: StoredMatch | None) -> Contact | None:
        address = person.address or _addresses([person]).get(person)
        if not address:
            return None
        if stored is None:
            return contact_for(address, person.player, is_invitation=person.player is None)
        recipient = Recipient(stored, address, person.player)
        contact = contact_for(address, person.player, is_invitation=recipient.is_offered)
        thread = contact and Thread.objects.filter(match=stored.id, address=address).first()
        if not (contact and thread):
            return contact
        plays_by_mail = _last_moved_by_mail(thread, recipient)
        return replace(
            contact,
            waits_for_delay=not plays_by_mail,
            is_fallback=not plays_by_mail,
            wants_every_result=thread.last_sent_at is not None,
        )

    def matches_without_delay(self) -> Q:
        return Q(Exists(Thread.objects.filter(match=OuterRef("id"), by_mail_at__isnull=False)))

    def deliver(self, notices: Sequence[MatchNotice]) -> None:
        for notice in notices:
            _queue(notice)

    def announce(self, notice: TournamentNotice, contact: Contact) -> None:
        announcement = notice.announcement
        thread, _ = Thread.objects.get_or_create(
            match=None,
            topic=notice.topic,
            address=contact.address,
            defaults={"subject": announcement.subject},
        )
        thread.letters.create(
            kind=Letter.Kind.ANNOUNCEMENT,
            answer=msgspec.json.encode(announcement_text(announcement)).decode(),
            ready_at=notice.ready_at,
            latest_at=announcement.latest_at,
            due_at=notice.due_at,
        )

    def withdraw(self, topic: str, people: Collection[Person]) -> list[Person]:
        addresses = _addresses(people)
        threads = Thread.objects.filter(match=None, topic=topic, address__in=addresses.values())
        letters = Letter.objects.filter(thread__in=threads)
        letters.filter(kind=Letter.Kind.ANNOUNCEMENT).update(due_at=None, answer="")
        tried = set(letters.filter(attempts__gt=0).values_list("thread__address", flat=True))
        return [person for person, address in addresses.items() if address in tried]

    def reconsider(self, player: Player) -> None:
        held = Letter.objects.filter(due_at__gt=timezone.now(), attempts=0)
        held.filter(thread__address__in=addresses_of(player.pk)).update(due_at=timezone.now())


MAIL = MailChannel()


def contact_for(address: str, player: Player | None, *, is_invitation: bool) -> Contact | None:
    """How an address takes notices, or None if it has bounced or its owner is to get none."""
    suppressed = suppression.suppression_of(address)
    if suppressed.stopped_at or (suppressed.refuses_invitations and is_invitation):
        return None
    if player and (player.is_suspended or player.notices == "none" or takes_only_push(player)):
        return None
    wants_digest = player is not None and player.notices == "digest"
    return Contact(address, wants_digest=wants_digest, is_fallback=True)


def resume(player: Player) -> None:
    """Write to a player's bounced addresses again, and send what they have missed."""
    addresses = list(addresses_of(player.pk))
    if [address for address in addresses if suppression.resume_mail(address)]:
        feedback.mark_undelivered(MAIL.name, addresses)
        creating.reconsider(player)


def thread_for(match_id: str, address: str) -> Thread:
    """The thread of a match's mail to an address, made on first use."""
    thread, _ = Thread.objects.get_or_create(
        match_id=match_id,
        address=address,
        defaults={"subject": lambda: subject_for(event_store.read(match_id))},
    )
    return thread


def thread_played_by_mail(stored: StoredMatch, address: str) -> Thread:
    """A match's thread, marked so that its notices do not wait: its player is not playing live."""
    thread = thread_for(stored.id, address)
    thread.by_mail_at = stored.state.version
    thread.save(update_fields=["by_mail_at"])
    return thread


def _addresses(people: Collection[Person]) -> dict[Person, str]:
    """Each person's address: the one that they were invited at, or else their primary one."""
    players = [person.player for person in people if not person.address]
    verified = EmailAddress.objects.filter(user__in=players, verified=True, primary=True)
    primary = dict(verified.values_list("user", "email"))
    found = {one: one.address or primary.get(one.player and one.player.pk) for one in people}
    return {person: address for person, address in found.items() if address}


def _last_moved_by_mail(thread: Thread, recipient: Recipient) -> bool:
    """Say whether a player's last move came by mail, and clear the thread's mark if not."""
    if thread.by_mail_at is None:
        return False
    stored = recipient.stored
    since = event_store.entries(stored.id, after=thread.by_mail_at)
    own = (read_event(stored.title, entry) for entry in since if entry.seat == recipient.seat)
    if not any(isinstance(e, MovePlayed) and not (e.forced or e.planned) for e in own):
        return True
    Thread.objects.filter(id=thread.pk, by_mail_at=thread.by_mail_at).update(by_mail_at=None)
    return False


def _queue(notice: MatchNotice) -> None:
    """Queue a notice's letter, in place of any earlier one that has not been tried."""
    thread = thread_for(notice.match_id, notice.address)
    unsent = thread.letters.filter(due_at__isnull=False).exclude(kind__in=ANSWER_KINDS)
    is_reminder = notice.kind == NoticeKind.REMINDER
    if is_reminder and (held := unsent.filter(notice_key=notice.key).first()):
        # It stands for the reminder, and keeps the Message-ID under which it may have gone.
        held.ready_at = min(notice.ready_at, held.ready_at)
        held.latest_at = timing.earliest(notice.latest_at, held.latest_at)
        held.due_at = held.due_at if held.attempts else timezone.now()
        held.save(update_fields=["ready_at", "latest_at", "due_at"])
        return
    unsent.filter(attempts=0).delete()
    thread.letters.create(
        kind=_letter_kind(notice),
        notice_key=notice.key,
        ready_at=notice.ready_at,
        latest_at=notice.latest_at,
        # Not `ready_at`: the hours for which a preference held it must not count as lateness.
        due_at=notice.due_at,
    )


def _letter_kind(notice: MatchNotice) -> Letter.Kind:
    if notice.kind == NoticeKind.REMINDER:
        return Letter.Kind.REMINDER
    is_invitation = notice.kind == NoticeKind.INVITATION
    if is_invitation and notice.address in invitations.open_in(notice.match_id):
        return Letter.Kind.INVITATION
    return Letter.Kind.NOTICE
