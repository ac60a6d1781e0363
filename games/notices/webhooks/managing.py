"""Adding, testing, switching on and listing a player's webhooks."""

from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.common import guarded_http
from games.common.limits import MAX_WEBHOOKS, check_quota, check_rate
from games.common.site_identity import link, site_name
from games.engine.refusals import BadInput, Missing
from games.notices.webhooks import chat, outcomes, protocol, queueing
from games.notices.webhooks.addresses import read_address
from games.notices.webhooks.channels import channel_of
from games.notices.webhooks.chat import ChatMessage
from games.notices.webhooks.json_body import WebhookData, WebhookEvent
from games.notices.webhooks.models import TEST, Delivery, Format, Webhook

DELIVERIES_SHOWN = 20


def personal(player: Player) -> QuerySet[Webhook]:
    """Select the webhooks that get a player's own notices."""
    return player.webhooks.filter(is_for_club=False).order_by("pk")


def find(among: QuerySet[Webhook], number: int) -> Webhook:
    """Return the webhook with this id. Raises `Missing`."""
    if (webhook := among.filter(pk=number).first()) is None:
        raise Missing("You have no such webhook.")
    return webhook


def latest_deliveries(webhook: Webhook) -> QuerySet[Delivery]:
    return webhook.deliveries.order_by("-id")[:DELIVERIES_SHOWN]


@transaction.atomic
def add(player: Player, url: str, format: str = "") -> Webhook:
    """Send a player's notices to an address, from what waits on them now. Raises a `Refusal`."""
    check_quota(personal(player), MAX_WEBHOOKS, "webhooks. Delete one first")
    webhook = _create(player, url, read_address(url, format))
    channel_of(webhook).tell_what_waits(player)
    return webhook


def add_for_club(organiser: Player, url: str, format: str = "") -> Webhook:
    """Make a webhook for tournaments to post to. Raises a `Refusal`."""
    if (chosen := read_address(url, format)) == Format.JSON:
        raise BadInput("Choose the service: Discord, Slack or ntfy.", field="format")
    return _create(organiser, url, chosen, is_for_club=True)


@transaction.atomic
def switch_on(webhook: Webhook) -> None:
    """Start posting to a webhook again. A player is told of what waits on them now."""
    check_rate("changes to webhooks", webhook.player_id)
    outcomes.mark_working(webhook)
    webhook.refresh_from_db()
    if not webhook.is_for_club:
        channel_of(webhook).tell_what_waits(webhook.player)


def send_test(webhook: Webhook) -> Delivery:
    """Post a test once, and wait for the answer. Call it outside a transaction.

    If it works, the deliveries that wait for a retry go at once. Raises `OverLimit`.
    """
    check_rate("tests of webhooks", webhook.player_id)
    test = Delivery(webhook=webhook, kind=TEST, content=queueing.encode(_sample(webhook)))
    outcome = outcomes.outcome_of(test, partial(protocol.send, test))
    test.content, test.outcome, test.http_status = "", outcome.sentence, outcome.http_status
    test.sent_at, test.failures = (timezone.now(), 0) if outcome.is_sent else (None, 1)
    with transaction.atomic():
        # It may have been deleted while the request was open.
        webhook = find(Webhook.objects.select_for_update(no_key=True), webhook.pk)
        test.save()
        if outcome.is_sent and webhook.is_on:
            outcomes.mark_working(webhook)
            retries = queueing.waiting().filter(webhook=webhook, is_claimed=False, failures__gt=0)
            retries.update(due_at=timezone.now())
    return test


def _create(player: Player, url: str, format: Format, *, is_for_club: bool = False) -> Webhook:
    check_rate("changes to webhooks", player.pk)
    service = guarded_http.origin_of(url)
    return player.webhooks.create(url=url, service=service, format=format, is_for_club=is_for_club)


def _sample(webhook: Webhook) -> WebhookEvent | ChatMessage:
    if webhook.format == Format.JSON:
        data = WebhookData(match=None, game=None, tournament=None, url=link("/"))
        return WebhookEvent("test", timezone.now(), data)
    line = f"This is where {webhook.player} will hear that it is their turn."
    if webhook.is_for_club:
        line = "Rounds and results will be posted here."
    return next(chat.split(webhook.format, f"A test from {site_name()}", [line], link("/")))
