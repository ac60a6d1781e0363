"""Adding, testing and deleting webhooks, on the page and over REST."""

import re

import pytest

from games.idempotency.models import SavedAnswer
from games.notices.webhooks.models import Delivery, Webhook
from games.web import personal_data
from tests.games.notices.webhooks.conftest import PATH
from tests.games.web.double_submit.forms import Browser

PAGE = "/settings/webhooks/"


@pytest.mark.parametrize(
    ("pasted", "format"),
    [
        (" <https://Discord.com/api/webhooks/12/a-b_c> ", "discord"),
        ("https://canary.discordapp.com/api/v10/webhooks/12/abc?thread_id=3", "discord"),
        ("https://hooks.slack.com/services/T0/B0/abc", "slack"),
        ("ntfy.sh/whales", "ntfy"),
        ("https://notdiscord.com/api/webhooks/12/abc", "json"),
    ],
)
def test_the_page_tells_the_format_from_a_pasted_address(ana, pasted, format):
    # No worker runs in this test, so nothing is posted.
    page = Browser(ana.player).press(PAGE, "Add", url=pasted)

    assert Webhook.objects.get().format == format
    assert ("whsec_" in page.text) == (format == "json")


@pytest.mark.parametrize(
    ("url", "why"),
    [
        ("https://127.0.0.1/hook", "private network"),
        ("http://bot.test/hook", "https://"),
        ("https://discord.com/channels/1/2", "Copy Webhook URL"),
        ("https://app.slack.com/client/T0/C0", "incoming webhooks"),
        ("https://ntfy.sh/", "ends with its topic"),
        ("https://bot.test/a b", "not a valid URL"),
    ],
)
def test_a_wrong_address_is_refused_with_the_cause_and_is_kept(ana, url, why):
    page = Browser(ana.player).press(PAGE, "Add", url=url)
    refusal = ana.post("me/webhooks/", {"url": url}, 400)

    assert why in page.text and f'value="{url}"' in page.text
    assert why in refusal["errors"]["url"][0]
    assert not Webhook.objects.exists()


def test_the_secret_and_the_address_are_shown_once(receiver, ana, days):
    browser = Browser(ana.player)
    form = browser.fill(PAGE, "Add", url=receiver.url)
    [secret] = re.findall(r"whsec_[\w+/=]+", form.send().text)
    assert secret == Webhook.objects.get().secret
    assert secret.encode() not in bytes(SavedAnswer.objects.get().encrypted)

    days.skip(21)
    assert "at that address already" in (reloaded := form.send().text) and secret not in reloaded
    shown = [browser.get(PAGE).text, ana.get("me/webhooks/"), personal_data.export_data(ana.player)]
    for text in map(str, shown):
        assert f"{receiver.origin}/…cret" in text and secret not in text and PATH not in text


def test_a_repeated_request_makes_no_second_webhook_and_gets_no_secret(receiver, ana):
    key = {"Idempotency-Key": "one"}
    first, repeat = (
        ana.send("POST", "me/webhooks/", {"url": receiver.url}, headers=key) for _ in "12"
    )

    assert (first.status_code, repeat.status_code, Webhook.objects.count()) == (201, 409, 1)
    assert first.json()["secret"] not in repeat.text


def test_a_test_says_what_happened_and_is_not_tried_again(program, ana):
    assert ana.post(f"{program.route}test/")["status"] == "sent"
    assert program.types() == ["test"]

    program.status = 401
    page = Browser(ana.player).press(PAGE, "Send a test").text

    assert "The test failed. The receiver refused it (HTTP 401)." in page
    assert "Test: failed" in page and "Test: sent" in page
    assert (len(program.take()), program.requests(60)) == (1, [])


def test_a_test_that_works_brings_the_retries_forward(program, new_hunt, ana):
    program.status = 503
    new_hunt(ana.player)
    program.requests()
    program.status = 200

    ana.post(f"{program.route}test/")

    assert program.types() == ["test", "turn"]


def test_only_its_owner_reaches_a_webhook(program, ana, ben, visitor):
    routes = {"": "DELETE", "test/": "POST", "switch-on/": "POST", "deliveries/": "GET"}
    for tail, method in routes.items():
        answers = (one.send(method, program.route + tail) for one in (ben, visitor))
        assert [one.status_code for one in answers] == [404, 401]
    assert (ben.get("me/webhooks/")["results"], program.take()) == ([], [])
    assert ana.send("DELETE", f"me/webhooks/{10**30}/").status_code == 404

    assert ana.post(f"{program.route}switch-on/")["is_on"]
    assert ana.send("DELETE", program.route).status_code == 204
    assert not Webhook.objects.exists()


def test_webhooks_and_tests_have_limits(program, ana):
    for _ in range(9):
        program.register(ana)
    assert ana.post("me/webhooks/", {"url": program.url}, 429)["code"] == "over_quota"

    for status in (*[200] * 10, 429):
        ana.post(f"{program.route}test/", status=status)


def test_they_go_with_the_account(program, ana):
    ana.post(f"{program.route}test/")

    personal_data.delete(ana.player)

    assert not (Webhook.objects.exists() or Delivery.objects.exists())
