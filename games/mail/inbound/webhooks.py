"""Providers' webhooks, through Anymail. They are mounted only when a secret guards them."""

import logging
from typing import Any

from anymail.signals import EventType, inbound, tracking
from django.core.exceptions import BadRequest
from django.dispatch import receiver
from django.urls import include, path

from games.mail.inbound import bounces
from games.mail.inbound.receiving import receive

log = logging.getLogger(__name__)

urlpatterns = [path("", include("anymail.urls"))]


@receiver(inbound)
def store(sender: object, event: Any, esp_name: str, **_: object) -> None:
    """Store a mail, or else answer with an error. The provider's idea of new text is ignored."""
    # Mailtrap's test of the webhook.
    if event is None:
        return
    if (message := event.message) is None:
        log.error("%s announced a mail but did not give it. Look for it there.", esp_name)
        raise BadRequest("The event holds no mail.")
    # Headers are copied as they came: folding a broken one again can raise.
    raw = message.as_bytes(policy=message.policy.clone(refold_source="none"))
    receive(raw, "webhook", sender=message.envelope_sender, recipient=message.envelope_recipient)


@receiver(tracking)
def note_failure(sender: object, event: Any, esp_name: str, **_: object) -> None:
    if event.event_type in (EventType.BOUNCED, EventType.REJECTED, EventType.FAILED):
        bounces.note_event(event, esp_name)
    elif event.event_type == EventType.INBOUND_FAILED:
        log.error("%s could not hand a mail over to us. Have it try again.", esp_name)
