"""Real mail through each of Anymail's back ends, against mocks of the providers' APIs."""

import contextlib
import re
from email.message import EmailMessage

import pytest
from django.test import Client

from games.mail.models import Letter
from games.mail.self_test import check
from tests.games.mail.outbound.providers import APIS, Provider
from tests.passing_time import MINUTE
from tests.service import ROOT

pytestmark = pytest.mark.any_database

MANUAL = (ROOT / "docs/mail-providers.md").read_text(encoding="utf-8")


@pytest.fixture
def use_provider(configure, tmp_path):
    with contextlib.ExitStack() as running:

        def use(name):
            provider = running.enter_context(Provider(name))
            configure(**provider.variables(tmp_path))
            return provider

        yield use


def reply_to(notice, typed, **headers):
    reply = EmailMessage()
    reply["From"], reply["Message-ID"] = notice.to, "<reply@player.test>"
    for name, value in headers.items():
        reply[name] = value
    reply.set_content(typed)
    return reply


def test_the_manual_names_the_providers_that_are_tested():
    assert re.findall(r"(?m)^\| `([a-z_]+)` ", MANUAL) == list(APIS)


@pytest.mark.parametrize("name", APIS)
def test_a_notice_its_answer_and_a_sign_in_code_go_through_each_provider(
    name, use_provider, post, new_hunt, ben
):
    provider = use_provider(name)
    hunt = new_hunt()
    hunt.ana.post(f"matches/{hunt.match.id}/talk/", {"text": "Grüße {{ 1 +"}, 201)
    [notice] = provider.taken

    post.send(reply_to(notice, "move f5", To=notice.reply_to))
    Client().post("/accounts/login/code/", {"email": ben.player.email})

    _, answer, code = provider.taken
    assert hunt.played() == ["move f5"]
    assert (notice.to, answer.to, code.to) == (ben.player.email,) * 3
    assert "YOUR CHOICES" in notice.text and "code" in code.text
    assert all(re.search(r"Grüße \{ ?\{ 1 \+", body) for body in (answer.text, answer.html))
    is_attached = name in ("brevo", "postal", "scaleway")
    assert notice.picture == ("attached" if is_attached else "inline")
    assert ("cid:" in notice.html, "is attached" in notice.html) == (not is_attached, is_attached)
    assert answer.headers["In-Reply-To"].strip() == "<reply@player.test>"
    assert Letter.objects.filter(due_at=None).exclude(provider_id="").count() == 2
    if name != "mailersend":
        first = Letter.objects.earliest("id")
        known_as = first.provider_id if name == "brevo" else first.message_id
        assert answer.headers["References"].split()[0] == f"<{known_as}>"
        assert notice.headers["List-Unsubscribe"].strip().startswith("<http")


def test_with_no_plus_addressing_a_reply_is_known_though_the_provider_replaced_our_id(
    use_provider, settings, post, new_hunt
):
    settings.SPYHOP_PLUS_ADDRESSING = False
    provider = use_provider("mailjet")
    hunt = new_hunt()

    for number, move in enumerate(["move f5", "end"]):
        mail = provider.taken[number]
        reply = reply_to(
            mail,
            move,
            To=mail.reply_to,
            References=f"{mail.headers['References']} <theirs@mj.test>",
        )
        reply.replace_header("Message-ID", f"<{number}@player.test>")
        post.send(reply)

    assert hunt.played() == ["move f5", "end"]


def mandrill_says(status, reason=None):
    return [{"email": "x@x.test", "status": status, "reject_reason": reason}]


MAILJET_SENDER = {"Messages": [{"Status": "error", "Errors": [{"ErrorCode": "send-0008"}]}]}
INACTIVE = "Found inactive addresses: {to}. Inactive recipients had a hard bounce or complained."
API_REFUSALS = [
    ("amazon_ses", 400, {"message": "Email address is not verified."}, "sender"),
    ("amazon_ses", 429, {"message": "Too many requests."}, "server"),
    ("brevo", 401, {"message": "Key not found"}, "sender"),
    ("brevo", 503, {}, "server"),
    ("mailgun", 413, {}, "size"),
    ("mailjet", 403, MAILJET_SENDER, "sender"),
    ("mandrill", 200, mandrill_says("rejected", "unsigned"), "sender"),
    ("mandrill", 200, mandrill_says("rejected", "soft-bounce"), "mailbox"),
    ("postal", 200, {"status": "error", "data": {"code": "UnauthenticatedFromAddress"}}, "sender"),
    ("postmark", 422, {"ErrorCode": 400, "Message": "Not a Sender Signature"}, "sender"),
    (
        "unisender_go",
        200,
        {"emails": [], "failed_emails": {"x": "temporary_unavailable"}},
        "mailbox",
    ),
]


def test_a_letter_that_a_provider_refuses_is_kept_and_blames_no_player(
    use_provider, days, new_hunt, ben
):
    use_provider("brevo").refusal = (503, {})
    new_hunt()
    inactive = {"ErrorCode": 406, "Message": INACTIVE.format(to=ben.player.email)}
    for name, status, body, fault in [*API_REFUSALS, ("postmark", 422, inactive, "mailbox")]:
        provider = use_provider(name)
        provider.refusal = (status, body)
        days.wait(5 * MINUTE)
        assert (name, status, Letter.objects.get().fault) == (name, status, fault)

    provider.refusal = None
    days.wait(5 * MINUTE)

    assert (len(provider.taken), ben.get("me/mail/")["suspended"]) == (1, None)


@pytest.mark.parametrize(
    "said", [mandrill_says("invalid"), mandrill_says("rejected", "hard-bounce")]
)
def test_an_address_that_a_provider_knows_to_be_dead_is_suspended(
    use_provider, new_hunt, ben, said
):
    use_provider("mandrill").refusal = (200, said)

    new_hunt()

    assert ben.get("me/mail/")["suspended"]


def test_mailcheck_and_the_log_name_what_a_provider_wants(use_provider, settings, new_hunt, caplog):
    def wrong():
        [text] = [one.text for one in check(to=None, wait_seconds=0) if one.level == "WRONG"]
        return text

    use_provider("mailjet").refusal = (403, MAILJET_SENDER)
    assert "Our sender is refused (HTTP 403)" in wrong() and "send-0008" in wrong()

    del settings.ANYMAIL["MAILJET_SECRET_KEY"]
    new_hunt()
    assert all("ANYMAIL_MAILJET_SECRET_KEY is not set" in text for text in (wrong(), caplog.text))
