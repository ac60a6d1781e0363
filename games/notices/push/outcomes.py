"""What follows from a push service's answer."""

import logging
from datetime import datetime, timedelta
from http import HTTPStatus

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.common.guarded_http import Answer, ForbiddenUrl, Unreachable
from games.notices.creating import reconsider
from games.notices.push import devices
from games.notices.push.channel import TEST_TOPIC
from games.notices.push.models import Device, Push
from games.notices.sender import Attempt, retry_wait

log = logging.getLogger(__name__)

RETRY_SECONDS = (10, 60, 300, 1800, 7200)
# If the next try is further off than this, the device's owner is told, and "push only" gives way
# to mail.
_SHORT_WAIT = timedelta(minutes=2)
_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
_BUSY = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


def record(attempt: Attempt[Push]) -> None:
    """Mark a push as sent, try it again later, give it up, or forget its device."""
    push = attempt.row
    try:
        answer = attempt.answer.result()
    except ForbiddenUrl as refusal:
        _fail(push, f"Spyhop may not call its push service. {refusal.detail}")
    except Unreachable as error:
        _fail(push, f"Its push service could not be reached ({error}).", retry_after=0)
    except Exception:
        _fail(push, "Spyhop could not make the push.")
        raise
    else:
        _record_answer(push, attempt.started_at, answer)


def _record_answer(push: Push, started_at: datetime, answer: Answer) -> None:
    if 200 <= answer.status < 300:
        with transaction.atomic():
            # From the start, since a quick tap can come before this is written.
            push.as_query().update(sent_at=started_at, due_at=None, is_claimed=False)
            _device(push).update(working_at=started_at, error="")
    elif answer.status in _GONE:
        devices.forget(_device(push))
    elif answer.status in _BUSY or answer.status >= 500:
        why = f"Its push service is busy or failing (HTTP {answer.status})."
        _fail(push, why, retry_after=answer.retry_after)
    else:
        _fail(push, f"Its push service refused the push (HTTP {answer.status}).")


def _fail(push: Push, why: str, *, retry_after: float | None = None) -> None:
    """Record a failure. With no `retry_after`, or for a test, the push is not tried again."""
    failures, due_at = push.failures + 1, None
    if retry_after is not None and push.topic != TEST_TOPIC:
        wait = retry_wait(failures, RETRY_SECONDS, retry_after)
        due_at = timezone.now() + wait if wait else None
    with transaction.atomic():
        push.as_query().update(failures=failures, due_at=due_at, is_claimed=False)
        is_lasting = due_at is None or due_at > timezone.now() + _SHORT_WAIT
        if is_lasting and _device(push).exclude(error=why).update(error=why):
            log.warning("A push to a device at %s failed. %s", push.device.service, why)
            reconsider(push.device.player)


def _device(push: Push) -> QuerySet[Device]:
    """The push's device, unless it has subscribed again meanwhile."""
    return Device.objects.filter(pk=push.device_id, endpoint=push.device.endpoint)
