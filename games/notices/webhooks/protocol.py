"""Posting one delivery, with the headers of Standard Webhooks."""

import hmac
import time
from base64 import b64decode, b64encode

import msgspec
from django.conf import settings
from django.utils.encoding import iri_to_uri

from games.common import guarded_http
from games.notices.webhooks import chat
from games.notices.webhooks.models import SECRET_PREFIX, Delivery, Format


def send(delivery: Delivery) -> guarded_http.Answer:
    """Make one try. It raises what `guarded_http.post` does."""
    webhook = delivery.webhook
    if webhook.format == Format.JSON:
        url, body = webhook.url, delivery.content.encode()
    else:
        message = msgspec.json.decode(delivery.content, type=chat.ChatMessage)
        url, fields = chat.request_for(webhook.format, webhook.url, message)
        body = msgspec.json.encode(fields)
    now = str(int(time.time()))
    key = b64decode(webhook.secret.removeprefix(SECRET_PREFIX))
    signature = hmac.digest(key, f"{delivery.message_id}.{now}.".encode() + body, "sha256")
    headers = {
        "Content-Type": "application/json",
        "webhook-id": delivery.message_id,
        "webhook-timestamp": now,
        "webhook-signature": f"v1,{b64encode(signature).decode()}",
    }
    if webhook.format == Format.DISCORD:
        # Discord asks for this form.
        headers["User-Agent"] = f"DiscordBot ({iri_to_uri(settings.PUBLIC_URL)}, 1) Spyhop"
    return guarded_http.post(url, body, headers)
