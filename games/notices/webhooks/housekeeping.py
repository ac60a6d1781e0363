"""The clean-up of old deliveries."""

from datetime import datetime

from django.db.models import Count

from games.common.batches import delete_in_batches
from games.common.housekeeping import MONTH, clean_ups
from games.notices.webhooks.managing import DELIVERIES_SHOWN, latest_deliveries
from games.notices.webhooks.models import Delivery, Webhook


@clean_ups.register("webhook deliveries")
def delete_old_deliveries(now: datetime) -> None:
    delete_in_batches(Delivery.objects.filter(created_at__lt=now - MONTH))
    for webhook in Webhook.objects.alias(kept=Count("deliveries")).filter(
        kept__gt=DELIVERIES_SHOWN
    ):
        shown = list(latest_deliveries(webhook).values_list("id", flat=True))
        delete_in_batches(webhook.deliveries.filter(due_at=None, id__lt=min(shown, default=0)))
