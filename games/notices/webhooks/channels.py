"""Webhooks as two channels of notices. Programs are told at once, and people as mail tells them."""

from abc import abstractmethod
from collections.abc import Collection, Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.common.site_identity import link
from games.engine.contract.statuses import MatchStatus
from games.matches.models import Seat
from games.matches.store import event_store
from games.matches.store.followers import Follower
from games.matches.store.stored_match import StoredMatch
from games.notices import feedback
from games.notices.channels import Channel, Contact, Person, people_among, players_among
from games.notices.creating import reconsider
from games.notices.kinds import NoticeKind
from games.notices.models import MatchNotice, TournamentNotice
from games.notices.recipient import Recipient
from games.notices.short_text import match_in_short
from games.notices.webhooks import chat, queueing
from games.notices.webhooks.chat import ChatMessage
from games.notices.webhooks.json_body import EVENT_TYPES, WebhookData, WebhookEvent
from games.notices.webhooks.models import CHAT_FORMATS, Delivery, Format, Webhook

Content = WebhookEvent | ChatMessage


class WebhookChannel(Channel):
    """What the two channels share. All of a player's webhooks in one channel are one contact."""

    formats: tuple[Format, ...]

    @abstractmethod
    def terms(self, address: str) -> Contact:
        """Say which of the rules for notices apply."""

    @abstractmethod
    def about_match(self, webhook: Webhook, kind: str, stored: StoredMatch) -> Content | None:
        """Word a match's notice, or return None if this channel does not tell its kind."""

    @abstractmethod
    def about_tournament(self, webhook: Webhook, notice: TournamentNotice) -> Content | None:
        """Do the same for a tournament's notice."""

    def contact(self, person: Person, stored: StoredMatch | None) -> Contact | None:
        player = person.player
        if player and may_be_posted_to(player) and self._webhooks().filter(player=player).exists():
            return self.terms(_address(player))
        return None

    @property
    def follower(self) -> Follower:
        """Most matches have no webhook, and cost nothing. An invited address has no seat yet."""
        return Follower(super().follower.name, self._has_webhook() | Q(status=MatchStatus.OPEN))

    def deliver(self, notices: Sequence[MatchNotice]) -> None:
        for notice in notices:
            stored = event_store.read(notice.match_id)
            for webhook in self._webhooks().filter(player=notice.player).select_related("player"):
                earlier = webhook.deliveries.filter(match=stored.id)
                queueing.drop(earlier.exclude(key=notice.key).filter(due_at__isnull=False))
                if not _is_told(notice, earlier) and (
                    content := self.about_match(webhook, notice.kind, stored)
                ):
                    about = {"match_id": stored.id, "key": notice.key}
                    queueing.queue(
                        webhook, notice.kind, content, latest_at=notice.latest_at, **about
                    )

    def reachable(self, people: Collection[Person]) -> list[Person]:
        webhooks = self._webhooks().filter(player__in=players_among(people))
        return people_among(people, webhooks.values_list("player", flat=True))

    def announce(self, notice: TournamentNotice, contact: Contact) -> None:
        kind, latest_at = notice.announcement.kind, notice.announcement.latest_at
        for webhook in self._webhooks().filter(player=notice.player).select_related("player"):
            if content := self.about_tournament(webhook, notice):
                queueing.queue(webhook, kind, content, topic=notice.topic, latest_at=latest_at)

    def withdraw(self, topic: str, people: Collection[Person]) -> list[Person]:
        webhooks = self._webhooks().filter(player__in=players_among(people))
        on_topic = Delivery.objects.filter(topic=topic, webhook__in=webhooks)
        queueing.drop(on_topic.filter(due_at__isnull=False))
        sent = on_topic.exclude(sent_at=None)
        return people_among(people, sent.values_list("webhook__player", flat=True))

    def tell_what_waits(self, player: Player) -> None:
        """Tell a player's turns and invitations to those of their webhooks that missed them."""
        feedback.mark_undelivered(self.name, [_address(player)])
        reconsider(player)

    def _webhooks(self) -> QuerySet[Webhook]:
        return Webhook.objects.filter(format__in=self.formats, is_on=True, is_for_club=False)

    def _has_webhook(self) -> Q:
        """Select the matches in which someone has a webhook of this channel."""
        theirs = Exists(self._webhooks().filter(player=OuterRef("player")))
        return Q(Exists(Seat.objects.filter(theirs, match=OuterRef("id"))))


class ProgramChannel(WebhookChannel):
    name, formats = "webhook", (Format.JSON,)

    def terms(self, address: str) -> Contact:
        return Contact(
            address, waits_for_delay=False, keeps_quiet_hours=False, wants_every_result=True
        )

    def matches_without_delay(self) -> Q:
        return self._has_webhook()

    def about_match(self, webhook: Webhook, kind: str, stored: StoredMatch) -> Content | None:
        if kind not in EVENT_TYPES:
            return None
        data = WebhookData(
            match=stored.id,
            game=stored.title.slug,
            tournament=stored.state.tournament,
            url=link(f"/matches/{stored.id}/"),
        )
        return WebhookEvent(EVENT_TYPES[kind], timezone.now(), data)

    def about_tournament(self, webhook: Webhook, notice: TournamentNotice) -> Content | None:
        announcement = notice.announcement
        if announcement.kind not in EVENT_TYPES:
            return None
        data = WebhookData(
            match=None,
            game=announcement.game,
            tournament=int(notice.topic.split()[-1]),
            url=link(announcement.path),
        )
        return WebhookEvent(EVENT_TYPES[announcement.kind], timezone.now(), data)


class ChatChannel(WebhookChannel):
    name, formats = "chat", CHAT_FORMATS

    def terms(self, address: str) -> Contact:
        return Contact(address)

    def about_match(self, webhook: Webhook, kind: str, stored: StoredMatch) -> Content | None:
        recipient = Recipient(stored, webhook.player.email, webhook.player)
        title, line = match_in_short(recipient, is_reminder=kind == NoticeKind.REMINDER)
        return _chat_message(webhook, title, line, f"/matches/{stored.id}/")

    def about_tournament(self, webhook: Webhook, notice: TournamentNotice) -> Content | None:
        # Not the details: others may read the chat, and a ruling's reason is not for them.
        told = notice.announcement
        return _chat_message(webhook, told.subject, told.headline, told.path or "/")


PROGRAMS, CHATS = ProgramChannel(), ChatChannel()


def channel_of(webhook: Webhook) -> WebhookChannel:
    return PROGRAMS if webhook.format == Format.JSON else CHATS


def may_be_posted_to(player: Player) -> bool:
    return player.is_active and not player.is_suspended


def _address(player: Player) -> str:
    return f"player {player.pk}"


def _is_told(notice: MatchNotice, earlier: QuerySet[Delivery]) -> bool:
    """Say whether a notice is on its way to a webhook, or has reached it and is no reminder."""
    is_on_its_way = Q(due_at__isnull=False)
    if notice.kind == NoticeKind.REMINDER:
        return earlier.filter(is_on_its_way, key=notice.key).exists()
    return earlier.filter(is_on_its_way | Q(sent_at__isnull=False), key=notice.key).exists()


def _chat_message(webhook: Webhook, title: str, line: str, path: str) -> ChatMessage:
    """Friends may share a chat, so each message says whom it is for."""
    return next(chat.split(webhook.format, f"{title} (for {webhook.player})", [line], link(path)))
