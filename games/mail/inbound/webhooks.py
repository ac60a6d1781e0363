"""Providers' webhooks, through Anymail. They are mounted only when a secret guards them."""

from typing import Any

from anymail.signals import inbound, tracking
from django.dispatch import receiver
from django.urls import include, path

from games.mail import blocks
from games.mail.inbound.receiving import receive
from games.mail.tickets import find_letter

urlpatterns = [path("", include("anymail.urls"))]


@receiver(inbound)
def store(sender: object, event: Any, **_: object) -> None:
    """The provider's own idea of the new text is ignored."""
    if (message := event.message) is not None:
        # Headers are copied as they came: folding a broken one again can raise.
        raw = message.as_bytes(policy=message.policy.clone(refold_source="none"))
        receive(
            raw, "webhook", sender=message.envelope_sender, recipient=message.envelope_recipient
        )


@receiver(tracking)
def note_bounce(sender: object, event: Any, **_: object) -> None:
    message_id = str(event.message_id or "").strip("<>")
    if event.event_type == "bounced" and (letter := find_letter([message_id])):
        blocks.suspend(letter.thread.address, "a bounce")
