"""The desk's Channel page."""

from collections.abc import Iterable
from typing import TypedDict

from django.http import HttpRequest
from django.utils.safestring import SafeString

from games.notices.webhooks.channels import may_be_posted_to
from games.notices.webhooks.managing import latest_deliveries
from games.notices.webhooks.models import CHAT_FORMATS, Delivery, Webhook
from games.tournaments.desk.contexts.options import options
from games.tournaments.reading.results import Results


class ChannelContext(TypedDict):
    webhook: Webhook | None
    is_owner_barred: bool
    deliveries: Iterable[Delivery]
    format_options: SafeString


def channel(request: HttpRequest, results: Results) -> ChannelContext:
    webhook = results.tournament.webhook
    return ChannelContext(
        webhook=webhook,
        is_owner_barred=bool(webhook and not may_be_posted_to(webhook.player)),
        deliveries=latest_deliveries(webhook) if webhook else (),
        format_options=options(
            ((one.value, one.label) for one in CHAT_FORMATS), request.POST.get("format")
        ),
    )
