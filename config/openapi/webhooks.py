"""The request that Spyhop makes to a `json` webhook."""

from games.common.api.openapi import reference
from games.engine.json_schema import Schema

_HEADERS = {
    "webhook-id": "The delivery's id, which is the same on every try.",
    "webhook-timestamp": "When this try was made, in seconds since 1970.",
    "webhook-signature": "`v1,` and the signature, made with the webhook's `secret`.",
}


def add_webhooks(description: Schema) -> None:
    """Describe the delivery under OpenAPI's `webhooks`."""
    delivery = {
        "operationId": "receiveWebhook",
        "summary": "What a JSON webhook is sent",
        "description": "It is signed as Standard Webhooks describes. `type` says what happened.",
        "tags": ["webhooks"],
        "parameters": [
            {
                "name": name,
                "in": "header",
                "required": True,
                "description": about,
                "schema": {"type": "string"},
            }
            for name, about in _HEADERS.items()
        ],
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": reference("WebhookEvent")}},
        },
        "responses": {"2XX": {"description": "The delivery has arrived."}},
    }
    description["webhooks"] = {"webhook": {"post": delivery}}
