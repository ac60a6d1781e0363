"""Providers' webhooks in their own formats, read by Anymail's own views."""

import json

import pytest
from anymail.urls import urlpatterns
from django.core.exceptions import BadRequest
from django.test import RequestFactory

from games.mail import suppression
from games.mail.inbound import webhooks  # noqa: F401  (it connects the receivers)
from games.mail.models import Incoming, Letter

ID = "1000"
UNKNOWN, POLICY, FULL = "550 5.1.1 Unknown", "550 5.7.1 Refused", "552 5.2.2 Full"


def amazon_ses(kind, said=None):
    recipients = [{"emailAddress": "a@x.test", "diagnosticCode": said}]
    bounce = {"bounceType": kind, "bounceSubType": "General", "bouncedRecipients": recipients}
    event = {"notificationType": "Bounce", "mail": {"messageId": ID}, "bounce": bounce}
    return {"Type": "Notification", "Message": json.dumps(event)}


def brevo(kind, said=None):
    return {"event": kind, "message-id": f"<{ID}>", "reason": said}


def mailersend(kind, said=None):
    data = {"type": kind, "message_id": ID, "meta": {"bounce_reason": said}}
    return {"type": f"activity.{kind}", "data": data}


def mailgun(kind, said=None):
    severity, reason = kind.split()
    data = {"event": "failed", "severity": severity, "reason": reason}
    details = {"message": {"headers": {"message-id": ID}}, "delivery-status": {"message": said}}
    return {"event-data": data | details}


def mailjet(is_hard, said=""):
    return {"event": "bounce", "MessageID": int(ID), "hard_bounce": is_hard, "error": said}


def mailtrap(kind, said=None):
    return {"events": [{"event": kind, "message_id": ID, "timestamp": 0, "response": said}]}


def mandrill(kind, said=None):
    return [{"event": kind, "_id": ID, "msg": {"diag": said}}]


def postal(kind, said=None):
    what = {"bounce": {}} if kind == "bounce" else {"status": kind, "output": said}
    return {"payload": what | {"message": {"id": int(ID)}}}


def postmark(kind, said=None):
    return {"RecordType": "Bounce", "Type": kind, "MessageID": ID, "Details": said}


def resend(kind, said=""):
    data = {"email_id": ID, "bounce": {"type": kind, "message": said}}
    return {"type": "email.bounced", "data": data}


def sendgrid(kind, said=None):
    return [{"event": "bounce", "type": kind, "anymail_id": ID, "reason": said}]


def sparkpost(kind, said=None):
    event = {"type": "bounce", "bounce_class": kind, "transmission_id": ID, "raw_reason": said}
    return [{"msys": {"message_event": event}}]


def unisender_go(kind, said=None):
    info = {"delivery_status": kind, "destination_response": said}
    event = {"event_name": "transactional_email_status", "status": "hard_bounced"}
    return event | {"job_id": ID, "email": "a@x.test", "delivery_info": info}


# A provider's hard bounce, its soft bounce, and what the soft one leaves as the letter's fault.
BOUNCES = [
    (amazon_ses, "Permanent", "Transient", "mailbox"),
    (brevo, "hard_bounce", "soft_bounce", "mailbox"),
    (mailersend, "hard_bounced", "soft_bounced", "mailbox"),
    (mailgun, "permanent bounce", "permanent old", "mailbox"),
    (mailjet, True, False, "mailbox"),
    (mailtrap, "bounce", "soft bounce", ""),
    (mandrill, "hard_bounce", "soft_bounce", "mailbox"),
    (postmark, "HardBounce", "SoftBounce", "mailbox"),
    (resend, "Permanent", "Transient", "mailbox"),
    (sendgrid, "bounce", "blocked", "mailbox"),
    (sparkpost, "10", "20", "mailbox"),
]
EVENTS = [
    *((provider, hard, "", "address") for provider, hard, _, _ in BOUNCES),
    *((provider, hard, POLICY, "sender") for provider, hard, _, _ in BOUNCES),
    *((provider, hard, FULL, "mailbox") for provider, hard, _, _ in BOUNCES),
    *((provider, soft, UNKNOWN, fault) for provider, _, soft, fault in BOUNCES),
    (mailgun, "temporary generic", FULL, ""),
    (mailgun, "permanent generic", UNKNOWN, "address"),
    (postal, "HardFail", UNKNOWN, "address"),
    (postal, "HardFail", POLICY, "sender"),
    (postal, "SoftFail", UNKNOWN, ""),
    (postal, "bounce", "", "mailbox"),
    (postmark, "DMARCPolicy", "", "sender"),
    (unisender_go, "err_user_unknown", "", "address"),
    (unisender_go, "err_mailbox_full", "", "mailbox"),
    (unisender_go, "err_spam_rejected", "", "sender"),
]


@pytest.fixture
def call(settings):
    """Call a webhook's view, less its check of signatures, which test_serving.py covers."""
    keys = ["MAILERSEND_SIGNING_SECRET", "POSTAL_WEBHOOK_KEY"]
    keys += [f"{name}_API_KEY" for name in ("MAILGUN", "RESEND", "UNISENDER_GO")]
    settings.ANYMAIL = dict.fromkeys(keys, "key") | {"WEBHOOK_SECRET": "hook:secret"}
    views = {str(route.pattern): route.callback.view_class for route in urlpatterns}

    def post(route, payload):
        view, requests = views[route](), RequestFactory(headers={"Authorization": "Basic x"})
        view.validators = []
        if route.startswith("mandrill"):
            return view.post(requests.post("/", {"mandrill_events": json.dumps(payload)}))
        return view.post(requests.post("/", json.dumps(payload), "application/json"))

    return post


def test_of_providers_bounces_only_a_dead_address_suspends_and_the_rest_go_again(hunt, call):
    address = hunt.notice.to
    for provider, kind, said, fault in EVENTS:
        Letter.objects.update(provider_id=ID, fault="", due_at=None)
        suppression.resume_mail(address)

        call(f"{provider.__name__}/tracking/", provider(kind, said))

        letter, case = Letter.objects.get(), (provider.__name__, kind, said)
        assert (case, letter.fault) == (case, fault)
        assert bool(suppression.suppression_of(address).stopped_at) == (fault == "address")
        assert bool(letter.due_at) == (fault in ("mailbox", "sender"))


def test_the_host_hears_of_a_refused_code_and_of_a_reply_that_a_provider_kept(db, call, caplog):
    call("postmark/tracking/", postmark("HardBounce", POLICY))
    call("postmark/tracking/", postmark("InboundError"))

    assert "Our sender is refused (5.7.1)" in caplog.text
    assert "Postmark could not hand a mail over" in caplog.text


def test_an_event_that_holds_no_mail_is_not_acknowledged(db, call):
    with pytest.raises(BadRequest):
        call("resend/inbound/", {"type": "email.received", "data": {}})


def test_a_reply_with_raw_accents_and_broken_headers_is_stored_and_played(post, hunt, call):
    raw = (
        f"From: Bén <{hunt.notice.to}>\r\nTo: {hunt.notice.reply_to}\r\nCc: a@\r\n"
        "Subject: Grüße\r\n"
        "Message-ID: <[a]@x>\r\nContent-Type: text/plain; charset=utf-8\r\n\r\nend\r\n\r\nGrüße"
    )

    assert (
        call("postal/inbound/", {"message": raw, "rcpt_to": hunt.notice.reply_to}).status_code
        == 200
    )

    post.collect()
    assert (hunt.played(), Incoming.objects.get().outcome) == (["end"], "read")
