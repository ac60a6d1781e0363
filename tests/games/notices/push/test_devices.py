"""Subscribing, and every way in which a device stops getting pushes."""

import pytest
from django.test import Client

from accounts.players import add_guest
from games.notices.push import protocol
from games.notices.push.models import Device, Push, Visit
from games.web import personal_data
from tests.factories import MatchFactory
from tests.games.notices.push.conftest import Phone
from tests.games.notices.push.mock_service import Subscription, post_as_script
from tests.games.web.double_submit.forms import Browser
from tests.passing_time import DAY

FIREFOX = "Mozilla/5.0 (Android 15; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0"
PASSWORD = "tall ships at sea"


def subscription_of(browser):
    return browser.get("/").context["push"].subscription


def test_a_guest_gets_pushes(push_service, days):
    phone = Phone(add_guest(), push_service, days)
    phone.browser.press("/", "Play a bot now")
    days.run()

    assert (phone.titles(119), phone.titles(1)) == ([], ["Your turn in Free Willy"])


def test_subscribing_again_keeps_one_device_and_names_it(phone, ana):
    phone.browser.defaults["HTTP_USER_AGENT"] = FIREFOX
    phone.subscription.register(phone.browser)
    (newer := phone.service.subscribe()).register(phone.browser)

    assert list(Device.objects.values_list("label", "endpoint")) == [
        ("Firefox on Android", newer.endpoint)
    ]
    assert (subscription_of(phone.browser), subscription_of(Browser(ana.player))) == ("on", "off")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"endpoint": ""}, "https://"),
        ({"endpoint": "http://push.example/1"}, "https://"),
        ({"endpoint": "https://10.0.0.7/1"}, "private network"),
        ({"endpoint": "https://push.example/\x00"}, "not a valid URL"),
        ({"endpoint": f"https://{'a.' * 200}example/"}, "host name"),
        ({"p256dh": "B" * 87}, "P-256"),
        ({"p256dh": "é"}, "P-256"),
        ({"auth": "AAAA"}, "16 bytes"),
        ({"key": "another"}, "another key"),
    ],
)
def test_a_bad_subscription_is_refused_with_its_cause(ana, fields, cause):
    assert cause in Subscription().register(Browser(ana.player), 400, **fields)["detail"]
    assert not Device.objects.exists()


def test_a_visitor_and_another_site_cannot_subscribe(ana):
    assert Client().post("/push/subscribe/").status_code == 403
    fields = {"endpoint": "https://push.example/", "key": protocol.public_key()}
    without_token = Browser(ana.player).post("/push/subscribe/", fields | Subscription().keys)
    assert (without_token.status_code, Device.objects.count()) == (403, 0)


def test_a_player_may_have_ten_devices(ana):
    for number in range(10):
        Subscription(f"https://push.example/{number}").register(browser := Browser(ana.player))

    assert "10 devices" in Subscription().register(Browser(ana.player), 429)["detail"]
    Subscription().register(browser)


def test_a_test_goes_at_once_to_one_device_and_is_limited(phone, ana, days):
    Phone(ana.player, phone.service, days)
    phone.browser.press("/settings/", "Send a test")

    [push] = phone.pushes()

    assert (push.subscription, push.message["title"]) == (phone.subscription, "Notifications work")
    assert "The last push went on 4 Jan, 12:00 UTC" in phone.browser.get("/settings/").text
    statuses = [phone.browser.press("/settings/", "Send a test").status_code for _ in range(6)]
    assert statuses == [*[200] * 5, 429]


def test_nobody_can_test_or_forget_anothers_device(phone, ben):
    bens, number = Browser(ben.player), Device.objects.get().pk
    for action in ("test_device", "forget_device"):
        token = bens.fill("/settings/", "Save").data["csrfmiddlewaretoken"]
        bens.post("/settings/", {"csrfmiddlewaretoken": token, action: number})

    assert (Device.objects.count(), phone.pushes()) == (1, [])


def forget(phone, other):
    phone.browser.press("/settings/", "Forget")


def sign_out(phone, other):
    phone.browser.press("/accounts/logout/", "Sign out")


def sign_in_as_another(phone, other):
    other.set_password(PASSWORD)
    other.save()
    phone.browser.press("/accounts/login/", "Sign in", login=str(other), password=PASSWORD)
    assert phone.browser.player == other


def block_notifications(phone, other):
    for _ in range(2):
        post_as_script(phone.browser, "/push/unsubscribe/", {})


@pytest.mark.parametrize("stop", [forget, sign_out, sign_in_as_another, block_notifications])
def test_a_device_that_is_given_up_gets_no_more_and_the_others_do(
    phone, new_hunt, ana, cy, days, stop
):
    tablet = Phone(ana.player, phone.service, days)
    new_hunt(ana.player)
    days.run()
    assert Push.objects.count() == 2

    stop(phone, cy.player)

    assert [push.subscription for push in phone.pushes(5)] == [tablet.subscription]


def test_a_new_password_stops_the_devices_that_it_signs_out(phone, new_hunt, ana):
    ana.player.set_password(PASSWORD)
    ana.player.save()
    new_hunt(ana.player)
    assert phone.pushes(5) == []

    phone.browser.force_login(ana.player)
    assert subscription_of(phone.browser) == "stale"
    phone.subscription.register(phone.browser)
    new_hunt(ana.player)
    assert len(phone.pushes(5)) == 1


def test_the_sites_key_follows_from_the_secret_key_alone(settings):
    settings.SECRET_KEY = "the secret key in a backup"
    # A change to how it is derived would end every subscription that a release has stored.
    released = (
        "BOW-e-s_sCkkbFg4Qq9FUvdyx1WDYDItV-wjkNAEgiDvFKJth1pYB9BS2X_aWlqcGlMU8Cu2MSl276zLCWZo9Hg"
    )
    assert protocol.public_key() == released

    settings.SECRET_KEY = "another"
    assert protocol.public_key() != released


def test_personal_data_lists_devices_and_visits_and_deleting_removes_them(phone, new_hunt, ana):
    match = new_hunt(ana.player)
    phone.pushes(5)
    phone.report(match, "used")
    phone.report(match, "used")

    download = phone.browser.get("/settings/data.json")
    [device], [visit] = download.json()["push_devices"], download.json()["match_visits"]
    assert (device["service"], visit["match"]) == (phone.service.origin, match.id)
    assert phone.subscription.endpoint not in download.text

    personal_data.delete(ana.player)
    assert [model.objects.count() for model in (Device, Push, Visit)] == [0, 0, 0]


def test_a_visit_is_kept_only_for_a_player_in_the_match_who_has_a_device(phone, ben, cy):
    public = MatchFactory(players=[ben.player, cy.player])
    private = MatchFactory(players=[ben.player, cy.player], visibility="private")
    (bens := Browser(ben.player)).get("/settings/")

    for browser in (phone.browser, bens):
        post_as_script(browser, "/push/visit/", {"match": public.id, "used": ""})
    hidden, missing = (
        post_as_script(phone.browser, "/push/visit/", {"match": one, "used": ""}, 404)
        for one in (private.id, "nosuchid")
    )

    assert (hidden, Visit.objects.count()) == (missing, 0)


def test_visits_pushes_and_idle_devices_go_when_their_time_is_up(phone, new_hunt, ana, days):
    match = new_hunt(ana.player)
    phone.pushes(5)
    phone.report(match, "used")

    for asleep, counts in ((6, [1, 1, 1]), (2, [0, 1, 1]), (23, [0, 0, 1]), (335, [0, 0, 0])):
        days.sleep(asleep * DAY)
        days.run()
        assert [model.objects.count() for model in (Visit, Push, Device)] == counts
