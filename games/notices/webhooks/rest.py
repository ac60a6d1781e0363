"""`me/webhooks/`: the caller's webhooks, their tests and their latest deliveries."""

from datetime import datetime
from typing import Annotated, Any, Literal

from django.urls import path
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller, rights_of
from accounts.scopes import Scope
from games.common.api.serializers import StrictSerializer, Word
from games.common.guarded_http import MAX_URL_LENGTH
from games.common.routes import RequestPool, in_pool
from games.idempotency.api_retries import RetryableView
from games.matches.rest.schema import answer
from games.notices.webhooks import managing
from games.notices.webhooks.models import Delivery, Format, Webhook


class ShownWebhook(Struct):
    """A webhook. Its `url` is masked, and `error` says why it is failing or was switched off."""

    id: int
    url: str
    format: Literal["json", "discord", "slack", "ntfy"]
    is_on: bool
    error: str | None
    created_at: datetime


class AddedWebhook(ShownWebhook):
    """A new webhook, with its whole `url` and its `secret`. Neither is shown again."""

    secret: str


class WebhookList(Struct):
    """All your webhooks."""

    results: list[ShownWebhook]
    next: str | None


class ShownDelivery(Struct):
    """A delivery. `http_status` and `detail` tell of its latest try."""

    id: Annotated[str, Meta(description="Its `webhook-id` header.")]
    type: str
    match: str | None
    status: Literal["waiting", "sent", "failed", "dropped"]
    tries: int
    http_status: int | None
    detail: str | None
    created_at: datetime
    next_try_at: datetime | None


class DeliveryList(Struct):
    """A webhook's latest deliveries, newest first."""

    results: list[ShownDelivery]
    next: str | None


class NewWebhookSerializer(StrictSerializer):
    url = serializers.CharField(max_length=MAX_URL_LENGTH, help_text="A public HTTPS address.")
    format = Word(Format.values, required=False, help_text="By default it is told from `url`.")


class _SignedInView(RetryableView):
    permission_classes = [IsAuthenticated]


class WebhooksView(_SignedInView):
    scopes = {"GET": Scope.READ | Scope.ACCOUNT, "POST": Scope.ACCOUNT}

    @extend_schema(summary="Your webhooks", responses=answer(WebhookList))
    def get(self, request: Request) -> Response:
        webhooks = managing.personal(caller(request))
        return Response(WebhookList([*map(show_webhook, webhooks)], None))

    @extend_schema(
        summary="Add a webhook",
        description="A `json` webhook is sent a `WebhookEvent`, signed with the `secret`.",
        request=NewWebhookSerializer,
        responses=answer(AddedWebhook, 201),
    )
    def post(self, request: Request) -> Response:
        rights_of(request).require_no_expiry("A webhook")
        webhook = managing.add(caller(request), **NewWebhookSerializer.read(request.data))
        fields: dict[str, Any] = _fields(webhook) | {"url": webhook.url, "secret": webhook.secret}
        return Response(AddedWebhook(**fields), status=201)


class WebhookView(_SignedInView):
    scopes = {"DELETE": Scope.ACCOUNT}

    @extend_schema(summary="Delete a webhook", responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        _own(request, id).delete()
        return Response(status=204)


class SwitchOnView(_SignedInView):
    scopes = {"POST": Scope.ACCOUNT}

    @extend_schema(
        summary="Switch a webhook on again", request=None, responses=answer(ShownWebhook)
    )
    def post(self, request: Request, id: int) -> Response:
        managing.switch_on(webhook := _own(request, id))
        return Response(show_webhook(webhook))


class WebhookTestView(_SignedInView):
    scopes = {"POST": Scope.ACCOUNT}

    @extend_schema(
        summary="Send a test to a webhook",
        description="It waits for the receiver. The answer's `status` is `sent` or `failed`.",
        request=None,
        responses=answer(ShownDelivery),
    )
    def post(self, request: Request, id: int) -> Response:
        return Response(show_delivery(managing.send_test(_own(request, id))))


class DeliveriesView(_SignedInView):
    scopes = {"GET": Scope.READ | Scope.ACCOUNT}

    @extend_schema(summary="A webhook's latest deliveries", responses=answer(DeliveryList))
    def get(self, request: Request, id: int) -> Response:
        deliveries = managing.latest_deliveries(_own(request, id))
        return Response(DeliveryList([*map(show_delivery, deliveries)], None))


def _own(request: Request, id: int) -> Webhook:
    return managing.find(managing.personal(caller(request)), id)


def _fields(webhook: Webhook) -> dict[str, Any]:
    return {
        "id": webhook.pk,
        "url": webhook.masked_url,
        "format": str(webhook.format),
        "is_on": webhook.is_on,
        "error": webhook.error or None,
        "created_at": webhook.created_at,
    }


def show_webhook(webhook: Webhook) -> ShownWebhook:
    return ShownWebhook(**_fields(webhook))


def show_delivery(delivery: Delivery) -> ShownDelivery:
    return ShownDelivery(
        id=delivery.message_id,
        type=delivery.kind,
        match=delivery.match_id,
        status=delivery.status.value,
        tries=delivery.tries,
        http_status=delivery.http_status,
        detail=delivery.outcome or None,
        created_at=delivery.created_at,
        next_try_at=delivery.next_try_at,
    )


urlpatterns = [
    path("", WebhooksView.as_view()),
    path("<int:id>/", WebhookView.as_view()),
    path("<int:id>/switch-on/", SwitchOnView.as_view()),
    path("<int:id>/test/", in_pool(RequestPool.WEBHOOK_TESTS, WebhookTestView.as_view())),
    path("<int:id>/deliveries/", DeliveriesView.as_view()),
]
