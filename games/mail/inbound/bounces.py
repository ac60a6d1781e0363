"""Bounces, as delivery reports and as providers' events."""

from typing import Any

from django.db.models import Q

from games.mail.models import Letter
from games.mail.outbound import failures
from games.mail.outbound.send_errors import NotSent
from games.mail.parsing.automatic import read_bounces
from games.mail.parsing.mime import Mail, same_address, storable
from games.mail.parsing.statuses import Fault, fault_in, status_in
from games.mail.reply_tokens import find_letter

# Anymail calls hard and soft bounces alike "bounced". For each provider: the path to the field of
# its own event that tells them apart, and the values that mean a hard one.
_BREVO = ("event", ("hard_bounce", "invalid_email"))
_HARD_BOUNCES: dict[str, tuple[str, tuple[object, ...]]] = {
    "Amazon SES": ("bounce/bounceType", ("Permanent",)),
    "Brevo": _BREVO,
    "SendinBlue": _BREVO,
    "MailerSend": ("data/type", ("hard_bounced",)),
    "Mailgun": ("event-data/reason", ("bounce", "suppress-bounce")),
    "Mailjet": ("hard_bounce", (True,)),
    "Mailtrap": ("event", ("bounce",)),
    "Mandrill": ("event", ("hard_bounce",)),
    "Postmark": ("Type", ("HardBounce", "BadEmailAddress")),
    "Resend": ("data/bounce/type", ("Permanent",)),
    "SendGrid": ("type", ("bounce",)),
    "SparkPost": ("msys/message_event/bounce_class", ("10", "30")),
}
# Unisender Go's reasons, which Anymail gives as the description.
_DEAD_REASONS = ("err_user_unknown", "err_user_inactive", "err_domain_inactive")


def note_report(mail: Mail) -> Fault | None:
    """Act on a mail if it reports the failure of one of ours, and say whose fault that was."""
    bounces = read_bounces(mail)
    if not bounces or (letter := find_letter(bounces[0].message_ids)) is None:
        return None
    for bounce in bounces:
        address = letter.thread.address
        if any(same_address(address, one) for one in bounce.recipients or [address]):
            failure = failure_in(bounce.reply)
            failures.note_bounce(letter, failure)
            return failure.fault
    # It failed at an address that the player's own passes mail on to.
    return Fault.MAILBOX


def failure_in(reply: str) -> NotSent:
    """Classify a delivery report by its status and words."""
    return NotSent(fault_in(reply) or Fault.MAILBOX, status_in(reply) or "a bounce", reply)


def note_event(event: Any, provider: str) -> None:
    """Act on a provider's report that a mail bounced, or that it refused to send it."""
    reply = f"{event.mta_response or ''} {event.description or ''}"
    if provider == "Mailjet":
        # Anymail leaves its reasons out.
        reply = f"{event.esp_event.get('comment', '')} {event.esp_event.get('error', '')} {reply}"
    failure = NotSent(_fault_of(event, provider, reply), status_in(reply) or "a bounce", reply)
    message_id = storable(str(event.message_id or "")).strip("<>")
    named = Letter.objects.filter(Q(message_id=message_id) | Q(provider_id=message_id))
    if message_id and (letter := named.first()):
        failures.note_bounce(letter, failure)
    elif failure.fault == Fault.SENDER:
        # A sign-in code, which has no letter.
        failures.report(failure)


def _fault_of(event: Any, provider: str, reply: str) -> Fault:
    """The receiving server's reason counts first, since providers call many refusals hard."""
    fault, is_hard = fault_in(reply), _is_hard(event, provider)
    if fault == Fault.ADDRESS and is_hard is False:
        return Fault.MAILBOX
    if fault:
        return fault
    if event.reject_reason in ("blocked", "spam") or event.event_type == "failed":
        return Fault.SENDER
    is_dead = is_hard or event.reject_reason == "invalid" or event.description in _DEAD_REASONS
    return Fault.ADDRESS if is_dead else Fault.MAILBOX


def _is_hard(event: Any, provider: str) -> bool | None:
    """None if the provider does not say."""
    if provider not in _HARD_BOUNCES:
        return None
    path, hard_values = _HARD_BOUNCES[provider]
    value = event.esp_event
    for key in path.split("/"):
        value = value.get(key) if isinstance(value, dict) else None
    # Mailgun's reason for a failure that it has not classed.
    return None if value in (None, "generic") else value in hard_values
