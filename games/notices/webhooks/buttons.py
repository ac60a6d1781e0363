"""The test button, which the settings and the organiser's desk both have."""

from django.contrib import messages
from django.http import HttpRequest

from games.engine.refusals import Refusal
from games.notices.webhooks.managing import send_test
from games.notices.webhooks.models import Webhook


def press_test(request: HttpRequest, webhook: Webhook) -> None:
    """Post a test, and leave a message that says what happened."""
    try:
        test = send_test(webhook)
    except Refusal as refusal:
        messages.error(request, refusal.detail)
        return
    if test.sent_at:
        still_off = "" if webhook.is_on else " You can switch it on again."
        messages.success(request, f"The test was sent. {test.outcome}{still_off}")
    else:
        messages.error(request, f"The test failed. {test.outcome}")
