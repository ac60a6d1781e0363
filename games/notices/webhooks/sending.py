"""Sending the deliveries that are due. Each try asks again whether one is still true and wanted."""

from functools import partial

from django.db.models import Exists, OuterRef, QuerySet

from games.common.due_work import Time
from games.matches.store import event_store
from games.notices.audience import audience
from games.notices.channels import Contact, Person
from games.notices.sender import Attempt, Sender
from games.notices.webhooks import outcomes, protocol, queueing
from games.notices.webhooks.channels import channel_of, may_be_posted_to
from games.notices.webhooks.models import CLUB_POST, Delivery


class DeliverySender(Sender[Delivery]):
    noun, model, destination_field = "delivery", Delivery, "webhook"

    def due(self, now: Time) -> QuerySet[Delivery]:
        """Leave out the webhooks that are paused. A club's posts go one at a time, in order."""
        earlier = queueing.waiting().filter(webhook=OuterRef("webhook"), id__lt=OuterRef("id"))
        due = super().due(now).exclude(webhook__paused_until__gt=now)
        return due.exclude(Exists(earlier), kind=CLUB_POST)

    def process(self, delivery: Delivery) -> None:
        contact = _contact_if_wanted(delivery)
        if contact is None:
            queueing.drop(delivery.as_query())
        elif not self.postpone(delivery, delivery.created_at, contact):
            self.start(delivery, partial(protocol.send, delivery))

    def record(self, attempt: Attempt[Delivery]) -> None:
        outcomes.record(attempt.row, outcomes.outcome_of(attempt.row, attempt.answer.result))


DELIVERIES = DeliverySender()


def _contact_if_wanted(delivery: Delivery) -> Contact | None:
    webhook = delivery.webhook
    if not (webhook.is_on and may_be_posted_to(webhook.player)):
        return None
    if webhook.is_for_club:
        return Contact(str(webhook), keeps_quiet_hours=False)
    if delivery.match_id is None:
        return channel_of(webhook).contact(Person(webhook.player), None)
    for recipient, contact in audience(channel_of(webhook), event_store.read(delivery.match_id)):
        if (recipient.player_id, recipient.key) == (webhook.player_id, delivery.key):
            return contact
    return None
