"""Adding deliveries to the queue, and taking them off it unsent."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import islice

import msgspec
from django.db.models import QuerySet
from django.utils import timezone

from games.common.site_identity import link
from games.notices.webhooks import chat
from games.notices.webhooks.chat import ChatMessage
from games.notices.webhooks.json_body import WebhookEvent
from games.notices.webhooks.models import CLUB_POST, Delivery, Webhook

MOST_MESSAGES_A_POST = 10
# Results that come this close together share a message.
GATHERING = timedelta(seconds=20)


def encode(content: WebhookEvent | ChatMessage) -> str:
    return msgspec.json.encode(content).decode()


def queue(webhook: Webhook, kind: str, content: WebhookEvent | ChatMessage, **more: object) -> None:
    """Queue a delivery, due now unless `more` of its columns say otherwise."""
    more.setdefault("due_at", timezone.now())
    webhook.deliveries.create(kind=kind, content=encode(content), **more)


def waiting() -> QuerySet[Delivery]:
    """Select the deliveries that have been neither sent nor given up."""
    return Delivery.objects.filter(due_at__isnull=False)


def drop(deliveries: QuerySet[Delivery]) -> None:
    """Give up deliveries that are no longer true or wanted."""
    deliveries.update(due_at=None, is_claimed=False, is_dropped=True, content="")


def post(webhook: Webhook, title: str, lines: Sequence[str], path: str) -> None:
    """Queue a post to a club's channel. A long one is split, and a very long one is cut short."""
    parts = chat.split(webhook.format, title, lines, link(path))
    messages = list(islice(parts, MOST_MESSAGES_A_POST))
    if sum(len(one.lines) for one in messages) < len(lines):
        untold = len(lines) - sum(len(one.lines) for one in messages[:-1])
        rest = f"{untold:,} more are on the tournament's page."
        messages[-1] = msgspec.structs.replace(messages[-1], lines=(rest,))
    for message in messages:
        queue(webhook, CLUB_POST, message)


def post_gathered(webhook: Webhook, title: str, lines: Sequence[str], path: str) -> None:
    """Queue lines for a club's channel, joined to its last post if that is alike and untried."""
    last = waiting().filter(webhook=webhook).order_by("id").select_for_update().last()
    due_at = timezone.now() + GATHERING
    if last and not (last.is_claimed or last.failures):
        earlier = msgspec.json.decode(last.content, type=ChatMessage)
        [alike] = chat.split(webhook.format, title, (), link(path))
        if (earlier.title, earlier.url) == (alike.title, alike.url):
            # A worker that has just read the old row will find nothing to claim.
            lines, due_at = [*earlier.lines, *lines], last.due_at or due_at
            last.delete()
    for message in chat.split(webhook.format, title, lines, link(path)):
        queue(webhook, CLUB_POST, message, due_at=due_at)
