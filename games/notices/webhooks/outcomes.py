"""What follows from a receiver's answer: a delivery is done, retried or given up."""

import logging
import random
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from http import HTTPStatus

from django.db import transaction
from django.utils import timezone

from games.common.guarded_http import Answer, ForbiddenUrl, Unreachable
from games.common.site_identity import site_name
from games.notices.announcements import announce
from games.notices.channels import Person
from games.notices.kinds import NoticeKind
from games.notices.models import Announcement
from games.notices.sender import retry_wait
from games.notices.webhooks import queueing
from games.notices.webhooks.models import Delivery, Format, Webhook

log = logging.getLogger(__name__)

RETRY_SECONDS = (5, 15, 30, 60, 300, 1800, *(hours * 3600 for hours in (2, 5, 10, 14, 20, 24)))
# Each wait is up to this much longer, so that the retries after an outage do not come together.
JITTER = 0.1
# An address is dead after so many failures in a row, over at least so long.
DEAD_AFTER_FAILURES, DEAD_AFTER = 10, timedelta(days=3)
SETTINGS_PATH = "/settings/webhooks/"
# A program may answer these while it is being set up. A chat service means them for good.
_GONE_FROM_CHAT = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
_REFUSED_BY_CHAT = (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


@dataclass(frozen=True)
class Outcome:
    """How one try ended."""

    # For the webhook's owner. It holds no part of the address.
    sentence: str
    http_status: int | None = None
    is_sent: bool = False
    may_retry: bool = True
    retry_after: float = 0
    is_address_dead: bool = False


def outcome_of(delivery: Delivery, answer: Callable[[], Answer]) -> Outcome:
    """Judge a try. `answer` returns or raises as `guarded_http.post` does."""
    try:
        return _judge(answer(), is_chat=delivery.webhook.format != Format.JSON)
    except ForbiddenUrl as refusal:
        return Outcome(f"That address may not be called. {refusal.detail}", is_address_dead=True)
    except Unreachable as error:
        return Outcome(f"The receiver could not be reached ({error}).")
    except Exception:
        log.exception("%s could not be made.", delivery)
        return Outcome("The request could not be made. The host's log has more.")


@transaction.atomic
def record(delivery: Delivery, outcome: Outcome) -> None:
    """Store how a queued delivery's try ended, and switch its webhook off if that is dead."""
    webhook = Webhook.objects.select_for_update(no_key=True).filter(pk=delivery.webhook_id).first()
    if webhook is None:
        return
    told = {"outcome": outcome.sentence, "http_status": outcome.http_status, "is_claimed": False}
    if outcome.is_sent:
        delivery.as_query().update(sent_at=timezone.now(), due_at=None, content="", **told)
        if webhook.is_on:
            mark_working(webhook)
        return
    failures = delivery.failures + 1
    due_at = _retry_time(failures, outcome)
    # It may have been dropped while the request was open.
    queueing.waiting().filter(pk=delivery.pk).update(
        due_at=due_at, content=delivery.content if due_at else ""
    )
    delivery.as_query().update(failures=failures, **told)
    if webhook.is_on:
        _count_failure(webhook, outcome)


def mark_working(webhook: Webhook) -> None:
    """Switch a webhook on, and forget its failures."""
    Webhook.objects.filter(pk=webhook.pk).update(
        is_on=True, error="", failures=0, failing_since=None
    )


def _judge(answer: Answer, *, is_chat: bool) -> Outcome:
    status = answer.status
    if 200 <= status < 300:
        return Outcome(f"The receiver took it (HTTP {status}).", status, is_sent=True)
    if status == HTTPStatus.GONE or (is_chat and status in _GONE_FROM_CHAT):
        why = f"The receiver says that the address is wrong or no longer in use (HTTP {status})."
        return Outcome(why, status, is_address_dead=True)
    if 300 <= status < 400:
        return Outcome(f"The receiver redirected (HTTP {status}). Use the final address.", status)
    if status == HTTPStatus.TOO_MANY_REQUESTS or status >= 500:
        why = f"The receiver is busy or failing (HTTP {status})."
        return Outcome(why, status, retry_after=answer.retry_after)
    may_retry = not (is_chat and status in _REFUSED_BY_CHAT)
    return Outcome(f"The receiver refused it (HTTP {status}).", status, may_retry=may_retry)


def _retry_time(failures: int, outcome: Outcome) -> datetime | None:
    wait = retry_wait(failures, RETRY_SECONDS, outcome.retry_after)
    if wait is None or outcome.is_address_dead or not outcome.may_retry:
        return None
    return timezone.now() + wait * random.uniform(1, 1 + JITTER)


def _count_failure(webhook: Webhook, outcome: Outcome) -> None:
    now = timezone.now()
    webhook.error, webhook.failures = outcome.sentence, webhook.failures + 1
    webhook.failing_since = webhook.failing_since or now
    if outcome.retry_after or outcome.http_status == HTTPStatus.TOO_MANY_REQUESTS:
        webhook.paused_until = _retry_time(1, outcome)
    if webhook.failures >= DEAD_AFTER_FAILURES and webhook.failing_since <= now - DEAD_AFTER:
        webhook.error = f"Nothing has got through for {DEAD_AFTER.days} days. {outcome.sentence}"
        webhook.is_on = False
    webhook.is_on &= not outcome.is_address_dead
    webhook.save()
    if not webhook.is_on:
        queueing.drop(queueing.waiting().filter(webhook=webhook))
        log.warning("%s was switched off. %s", webhook, webhook.error)
        _tell_owner(webhook)


def _tell_owner(webhook: Webhook) -> None:
    what = "club's channel" if webhook.is_for_club else "webhook"
    announcement = Announcement(
        NoticeKind.WEBHOOK_OFF,
        f"Your {what} is switched off",
        f"{site_name()} has stopped posting to your {what} ({webhook.get_format_display()}).",
        details={"": [f"Its address: {webhook.masked_url}", webhook.error]},
        notes=["Once the address works, you can switch it on again in your settings."],
        path=SETTINGS_PATH,
    )
    announce(f"webhook {webhook.pk}", {Person(webhook.player): announcement})
